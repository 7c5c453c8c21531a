import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import type uPlot from 'uplot';
import { columnsOf, createPlot, type PlotData } from './plot.ts';

const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** Pointing at it, or the arrow keys, put one time's figures in the legend. */
export function Chart({ label, ...data }: PlotData & { label: string }): ReactNode {
  const { times, series, format } = data;
  const [picked, pick] = useState<number | null>(null);
  const box = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(null);
  const current = useRef(data);

  useEffect(() => {
    const element = box.current as HTMLElement;
    const made = createPlot(element, () => current.current, pick);
    plot.current = made;
    const resizes = new ResizeObserver(() =>
      made.setSize({ width: element.clientWidth, height: element.clientHeight }),
    );
    resizes.observe(element);
    const scheme = matchMedia('(prefers-color-scheme: dark)');
    scheme.onchange = () => made.redraw();
    return () => {
      scheme.onchange = null;
      resizes.disconnect();
      made.destroy();
    };
  }, []);

  useEffect(() => {
    if (current.current.series === series) return;
    current.current = data;
    plot.current?.setData(columnsOf(data));
    // uPlot writes an axis's labels again only when its range changes, and the times' never does.
    plot.current?.redraw(false, true);
  });

  const last = times.length - 1;
  const moveTo = (index: number | null): void =>
    plot.current?.setCursor({
      left: index === null ? -1 : plot.current.valToPos(index, 'x'),
      top: 0,
    });
  const step = ({ key }: KeyboardEvent): void =>
    moveTo(Math.min(last, Math.max(0, (picked ?? last) + (ARROWS[key] ?? 0))));
  const figuresAt = (position: number): string[] =>
    series.map(({ values }) => (values[position] == null ? '–' : format(values[position])));
  const spoken = figuresAt(picked ?? last).map((figure, n) => `${series[n]?.name} ${figure}`);

  return (
    <figure className="chart">
      <div
        ref={box}
        className="plot"
        role="slider"
        tabIndex={0}
        aria-label={label}
        aria-valuemax={last}
        aria-valuenow={picked ?? last}
        aria-valuetext={`${times[picked ?? last]}: ${spoken.join(', ')}`}
        onKeyDown={step}
        onBlur={() => moveTo(null)}
      />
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
