import type { Chart } from '../document.ts';
import type { ExplorerData } from '../explorer-data.ts';
import { drawChart } from './chart.ts';
import { startExplorer } from './explorer.ts';

for (const data of document.querySelectorAll('script.chart'))
  data.replaceWith(drawChart(JSON.parse(data.textContent) as Chart));

const explorer = document.querySelector('script.explorer');
if (explorer) void startExplorer(JSON.parse(explorer.textContent) as ExplorerData);
