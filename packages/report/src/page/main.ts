import type { Chart } from '../document.ts';
import type { ExplorerData } from '../explorer-data.ts';
import { drawChart } from './chart.ts';
import { startExplorer } from './explorer.ts';
import { onResize } from './figure.ts';
import { offerTables, printEverything } from './table.ts';

offerTables();
printEverything();

for (const data of document.querySelectorAll('script.chart')) {
  const chart = JSON.parse(data.textContent) as Chart;
  let drawn = data;
  const draw = (): void => {
    const next = drawChart(chart);
    drawn.replaceWith(next);
    drawn = next;
  };
  draw();
  onResize(draw);
}

const explorer = document.querySelector('script.explorer');
if (explorer) void startExplorer(JSON.parse(explorer.textContent) as ExplorerData);
