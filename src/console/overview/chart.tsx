import { type KeyboardEvent, type PointerEvent, type ReactNode, useState } from 'react';

interface Series {
  name: string;
  /** A class in the style sheet. */
  colour: string;
  /** One for each time. Null where there is nothing to measure. */
  values: (number | null)[];
}

interface ChartProps {
  label: string;
  /** Bars are stacked. */
  kind: 'bars' | 'lines';
  times: string[];
  series: Series[];
  /** The tops that the axis may have, besides multiples of the last. */
  tops: readonly number[];
  format(value: number): string;
}

const HEIGHT = 100;
const BAR_WIDTH = 0.72;
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** Pointing at it, or the arrow keys, put one time's figures in the legend. */
export function Chart({ label, kind, times, series, tops, format }: ChartProps): ReactNode {
  const [picked, pick] = useState<number | null>(null);
  const last = times.length - 1;
  const top = topOf(
    times.map((_, n) => heightAt(n, kind, series)),
    tops,
  );
  const within = (position: number): number => Math.min(last, Math.max(0, position));
  const point = ({ clientX, currentTarget }: PointerEvent): void => {
    const { left, width } = currentTarget.getBoundingClientRect();
    pick(within(Math.floor(((clientX - left) / width) * times.length)));
  };
  const step = ({ key }: KeyboardEvent): void => pick(within((picked ?? last) + (STEPS[key] ?? 0)));
  const figuresAt = (position: number): string[] =>
    series.map(({ values }) => (values[position] == null ? '–' : format(values[position])));
  const spoken = figuresAt(picked ?? last).map((figure, n) => `${series[n]?.name} ${figure}`);

  return (
    <figure className="chart">
      <div className="y-axis" aria-hidden="true">
        <span>{format(top)}</span>
        <span>{format(top / 2)}</span>
        <span>0</span>
      </div>
      <div
        className="plot"
        role="slider"
        tabIndex={0}
        aria-label={label}
        aria-valuemax={last}
        aria-valuenow={picked ?? last}
        aria-valuetext={`${times[picked ?? last]}: ${spoken.join(', ')}`}
        onPointerMove={point}
        onPointerLeave={() => pick(null)}
        onKeyDown={step}
        onBlur={() => pick(null)}
      >
        <svg
          viewBox={`0 0 ${times.length} ${HEIGHT}`}
          preserveAspectRatio="none"
          aria-hidden="true"
        >
          {picked !== null && <rect className="picked" x={picked} width={1} height={HEIGHT} />}
          <path
            className="grid"
            d={`M0 0H${times.length}M0 50H${times.length}M0 100H${times.length}`}
          />
          {series.map(({ name, colour, values }, n) => (
            <path
              key={name}
              className={`${kind} ${colour}`}
              d={kind === 'bars' ? barsOf(values, series.slice(0, n), top) : lineOf(values, top)}
            />
          ))}
        </svg>
      </div>
      <div className="x-axis" aria-hidden="true">
        <span>{times[0]}</span>
        <span>{times[Math.ceil(last / 2)]}</span>
        <span>now</span>
      </div>
      <figcaption>
        {series.map(({ name, colour }, n) => (
          <span key={name} className={`key ${colour}`}>
            {name} {picked !== null && <strong>{figuresAt(picked)[n]}</strong>}
          </span>
        ))}
        {picked !== null && <time>{times[picked]}</time>}
      </figcaption>
    </figure>
  );
}

function heightAt(position: number, kind: ChartProps['kind'], series: Series[]): number {
  const values = series.map((one) => one.values[position] ?? 0);
  return kind === 'bars' ? values.reduce((sum, value) => sum + value, 0) : Math.max(...values);
}

function topOf(heights: number[], tops: readonly number[]): number {
  const highest = Math.max(...heights);
  const largest = tops.at(-1) ?? 1;
  return tops.find((top) => top >= highest) ?? Math.ceil(highest / largest) * largest;
}

function barsOf(values: Series['values'], below: Series[], top: number): string {
  const bars = values.map((value, n) => {
    if (!value) return '';
    const base = HEIGHT * (1 - heightAt(n, 'bars', below) / top);
    return `M${n + (1 - BAR_WIDTH) / 2} ${base}v${(-HEIGHT * value) / top}h${BAR_WIDTH}V${base}z`;
  });
  return bars.join('');
}

/** It breaks where there is no value. `h0` gives a value that stands alone a dot. */
function lineOf(values: Series['values'], top: number): string {
  const points = values.map((value, n) => {
    if (value === null) return '';
    return `${values[n - 1] == null ? 'M' : 'L'}${n + 0.5} ${HEIGHT * (1 - value / top)}h0`;
  });
  return points.join('');
}
