export const STYLE = `
body { margin: 0; color: #1b1f23; background: #fff; font: 15px/1.5 system-ui, sans-serif; }
main { max-width: 1120px; margin: 0 auto; padding: 20px 24px 60px; }
h1 { margin: 0; font-size: 28px; }
h2 { margin: 32px 0 8px; padding-bottom: 4px; border-bottom: 1px solid #d5d9dd; font-size: 20px; }
h3 { margin: 16px 0 4px; font-size: 16px; }
p, ul { max-width: 62em; margin: 6px 0; }
.note { color: #555d66; font-size: 14px; }
.stale { padding: 0.6em 1em; border: 2px solid #c4420e; font-weight: 600; }
.badge { padding: 2px 8px; border-radius: 4px; background: #f0e442; font-size: 14px; vertical-align: middle; }
.table { overflow-x: auto; }
table { margin: 8px 0; border-collapse: collapse; font-size: 13.5px; font-variant-numeric: tabular-nums; }
th, td { padding: 3px 14px 3px 0; border-bottom: 1px solid #e6e9ec; text-align: left; }
td { white-space: nowrap; }
th { border-color: #889098; vertical-align: bottom; }
#controls { position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; gap: 6px 20px; padding: 10px 0; background: #fff; }
select, button { font: inherit; }
figure { display: inline-block; max-width: 100%; margin: 8px 12px 8px 0; vertical-align: top; }
figure svg { display: block; max-width: 100%; height: auto; }
figure button { padding: 0; border: 0; background: none; color: #0072b2; font-size: 13px; cursor: pointer; text-decoration: underline; }
#cell { min-height: 190px; }
#cell td, #cell th { text-align: right; }
@media print {
  main { padding: 0; }
  body { font-size: 11pt; print-color-adjust: exact; }
  #controls, figure button { display: none; }
  figure, tr { break-inside: avoid; }
  h2, h3 { break-after: avoid; }
  figure { max-width: 47%; }
  table { font-size: 8pt; }
  td { white-space: normal; }
}`;
