import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';

export interface Series {
  name: string;
  /** A class in the style sheet. */
  colour: string;
  /** One for each time. Null where there is nothing to measure. */
  values: (number | null)[];
}

export interface PlotData {
  /** Bars are stacked. */
  kind: 'bars' | 'lines';
  times: string[];
  series: Series[];
  /** The distances that may lie between two marks on the value axis. */
  steps: number[];
  format(value: number): string;
}

const FONT = '12px Inter, system-ui, sans-serif';

/** Draws in `box`, at its size, whatever `current` gives. `onPick` gets the time under the pointer. */
export function createPlot(
  box: HTMLElement,
  current: () => PlotData,
  onPick: (index: number | null) => void,
): uPlot {
  const { kind, series, steps, format } = current();
  // A canvas cannot use the style sheet, so each drawing asks it for the colours of the moment.
  const style = (): CSSStyleDeclaration => getComputedStyle(box);
  const toneOf = (colour: string) => (): string =>
    getComputedStyle(box.parentElement?.querySelector(`.${colour}`) ?? box, '::before')
      .backgroundColor;
  const axis = { font: FONT, stroke: () => style().color, ticks: { show: false } };
  const bars = uPlot.paths.bars?.({ size: [0.72, Number.POSITIVE_INFINITY] });

  const options: uPlot.Options = {
    width: box.clientWidth,
    height: box.clientHeight,
    padding: [8, 0, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false, y: false }, points: { show: false } },
    scales: {
      x: { time: false, range: () => [-0.5, current().times.length - 0.5] },
      y: { range: (_plot, _min, max) => [0, Math.max((max ?? 0) * 1.1, 2 * (steps[0] ?? 1))] },
    },
    axes: [
      {
        ...axis,
        size: 24,
        grid: { show: false },
        splits: ({ width }) =>
          (width < 400 ? [1 / 4, 3 / 4] : [1 / 6, 1 / 2, 5 / 6]).map((share) =>
            Math.floor(current().times.length * share),
          ),
        values: (_plot, indexes) => indexes.map((index) => current().times[index] ?? ''),
      },
      {
        ...axis,
        size: 56,
        incrs: steps,
        grid: { stroke: () => style().borderColor, width: 1 },
        values: (_plot, values) => values.map((value) => (value === 0 ? '0' : format(value))),
      },
    ],
    series: [
      {},
      ...inDrawingOrder(kind, series).map(({ colour }) => {
        const tone = toneOf(colour);
        return kind === 'bars'
          ? { fill: tone, width: 0, paths: bars, points: { show: false } }
          : { stroke: tone, width: 2.5, points: { show: true, size: 4, fill: tone } };
      }),
    ],
    hooks: { setCursor: [({ cursor }) => onPick(cursor.idx ?? null)] },
  };
  return new uPlot(options, columnsOf(current()), box);
}

/** A bar reaches as high as its own value and those under it. */
export function columnsOf({ kind, times, series }: PlotData): uPlot.AlignedData {
  const heights = series.map(({ values }, n) => {
    const stack = series.slice(0, n + 1);
    const heightAt = (at: number): number =>
      stack.reduce((sum, one) => sum + (one.values[at] ?? 0), 0);
    return kind === 'bars' ? times.map((_, at) => heightAt(at)) : values;
  });
  return [times.map((_, index) => index), ...inDrawingOrder(kind, heights)];
}

/** The highest bar comes first, and the lower ones cover its foot. */
function inDrawingOrder<Item>(kind: PlotData['kind'], items: Item[]): Item[] {
  return kind === 'bars' ? items.toReversed() : items;
}
