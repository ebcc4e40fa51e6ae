import { GREY, INK, PAPER } from './page/palette.ts';

const BASE = `
:root { --ink: ${INK}; --paper: ${PAPER}; --grey: ${GREY}; --rule: #d5d9dd; --accent: #0068a3; --tint: #eef5fa; }
body { margin: 0; color: var(--ink); background: var(--paper); font: 15px/1.5 system-ui, sans-serif; }
main { max-width: 1120px; margin: 0 auto; padding: 20px 24px 60px; }
h1 { margin: 0; font-size: 28px; line-height: 1.3; }
h2 { margin: 32px 0 8px; padding-bottom: 4px; border-bottom: 1px solid var(--rule); font-size: 20px; }
h3 { margin: 16px 0 4px; font-size: 16px; }
p, ul { max-width: 62em; margin: 6px 0; overflow-wrap: break-word; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
.note { color: var(--grey); font-size: 14px; }
.stale { padding: 0.6em 1em; border: 2px solid #c4420e; font-weight: 600; }
.badge { padding: 2px 8px; border-radius: 4px; color: ${INK}; background: #f0e442; font-size: 14px; vertical-align: middle; white-space: nowrap; }
.verdict { margin: 14px 0; padding: 12px 20px; border-left: 5px solid var(--accent); background: var(--tint); font-size: 16px; }
.verdict h2 { margin: 0 0 4px; padding: 0; border: 0; }
.verdict ul { max-width: none; margin: 0; padding: 0; list-style: none; }
.verdict li + li { margin-top: 7px; }
body:not([data-synthetic]) .verdict li:first-child, [data-synthetic] .verdict li:nth-child(2) { font-weight: 600; }
details { border-bottom: 1px solid var(--rule); }
summary { padding: 8px 0; font-weight: 600; cursor: pointer; }
select, input, button { font: inherit; }
.save { display: block; padding: 4px; border: 0; background: none; color: var(--accent); font-size: 13px; cursor: pointer; text-decoration: underline; }
figure { display: inline-block; max-width: 100%; margin: 8px 12px 8px 0; vertical-align: top; }
figure svg { display: block; max-width: 100%; height: auto; }`;

const TABLES = `
.table { overflow-x: auto; }
table { margin: 8px 0 0; border-spacing: 0; font-size: 13.5px; font-variant-numeric: tabular-nums; }
th, td { padding: 3px 10px 3px 4px; border-bottom: 1px solid var(--rule); background: var(--paper); text-align: left; }
td { white-space: nowrap; }
th { border-color: var(--grey); vertical-align: bottom; }
.table:not(.named-second) tr > :first-child, .named-second tr > :nth-child(2) { position: sticky; left: 0; }
tr.chosen td { background: var(--tint); font-weight: 600; }`;

const EXPLORER = `
#controls, #position { display: flex; flex-wrap: wrap; gap: 6px 16px; }
#controls { position: sticky; top: 0; z-index: 1; padding: 8px 0; background: var(--paper); font-size: 14px; }
#controls select { max-width: 15em; }
#position input { width: 5em; }
#grid { display: flex; flex-wrap: wrap; gap: 0 12px; }
#map { max-width: 100%; }
#map svg { cursor: crosshair; scroll-margin-top: 60px; }
#reading { flex: 1 1 300px; min-width: 0; padding-top: 12px; }
#cell .score { font-size: 18px; }
#cell tr > :not(:first-child) { text-align: right; }`;

const PHONE = `
@media screen and (max-width: 640px) {
  main { padding: 12px 12px 40px; }
  h1 { font-size: 22px; }
  .verdict { margin: 8px 0; padding: 8px 10px; font-size: 14px; line-height: 1.35; }
  figure { margin-right: 0; }
  td:first-child, .named-second td:nth-child(2) { min-width: 4.5em; max-width: 45vw; white-space: normal; overflow-wrap: break-word; }
  #cell th, #cell td { padding: 3px 4px; font-size: 12.5px; white-space: normal; }
  #cell td:last-child { min-width: 4.5em; }
  #controls { position: static; display: grid; grid-template-columns: 1fr 1fr; }
  #controls label { min-width: 0; }
  #controls select { width: 100%; max-width: none; min-height: 36px; font-size: 16px; }
  #position input { width: 4.3em; min-height: 28px; font-size: 16px; }
  #position { column-gap: 8px; font-size: 14px; }
  #reading { padding-top: 0; }
}`;

const DARK = `
@media screen and (prefers-color-scheme: dark) {
  :root { color-scheme: dark; --ink: #e6e9ec; --paper: #16191d; --grey: #a6aeb6; --rule: #394048; --accent: #6cbcf0; --tint: #1f2b36; }
  figure svg { color: var(--ink) !important; background: var(--paper) !important; }
  svg [stroke="${INK}"] { stroke: var(--ink); }
  svg [fill="${INK}"] { fill: var(--ink); }
  svg [stroke="${GREY}"] { stroke: var(--grey); }
  svg [fill="${GREY}"] { fill: var(--grey); }
  svg [stroke="${PAPER}"] { stroke: var(--paper); }
}`;

const PRINT = `
@media print {
  main { padding: 0; }
  body, .verdict { font-size: 10.5pt; print-color-adjust: exact; }
  #controls, #position, .save, .hint { display: none; }
  #grid, figure { display: block; }
  figure, tr, #cell { break-inside: avoid; }
  h2, h3, summary, .note:has(+ .table) { break-after: avoid; }
  .table { overflow: visible; }
  table { font-size: 8.5pt; }
  th, td { padding-right: 6px; white-space: normal; }
  th, td:first-child { min-width: 6.5em; overflow-wrap: anywhere; }
}`;

export const STYLE = [BASE, TABLES, EXPLORER, PHONE, DARK, PRINT].join('');
