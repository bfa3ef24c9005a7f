import type { ReactNode } from "react";

const BOX = { width: 480, height: 200, left: 36, right: 12, top: 14, bottom: 28 };

/** `curve` starts with the untrained policy's score. */
export function LearningCurve({ curve, baseline }: { curve: number[]; baseline: number }): ReactNode {
  const [low, high] = [
    Math.floor(Math.min(baseline, ...curve) - 1),
    Math.min(100, Math.ceil(Math.max(baseline, ...curve) + 1)),
  ];
  const x = (pass: number) => BOX.left + (pass / Math.max(1, curve.length - 1)) * (BOX.width - BOX.left - BOX.right);
  const y = (score: number) => BOX.top + ((high - score) / (high - low)) * (BOX.height - BOX.top - BOX.bottom);
  const points = curve.map((score, pass) => ({ pass, score }));
  const [first, last] = [curve[0] ?? baseline, curve.at(-1) ?? baseline];
  const summary = `From ${first.toFixed(1)} untrained to ${last.toFixed(1)}. Plain BM25 has ${baseline.toFixed(1)}.`;
  return (
    <figure>
      <svg
        role="img"
        aria-label={`Learning curve. ${summary}`}
        viewBox={`0 0 ${BOX.width} ${BOX.height}`}
        className="w-full max-w-xl fill-muted text-[11px] tabular-nums"
      >
        {[low, high].map((score) => (
          <g key={score}>
            <line x1={BOX.left} x2={BOX.width - BOX.right} y1={y(score)} y2={y(score)} className="stroke-line" />
            <text x={BOX.left - 8} y={y(score) + 4} textAnchor="end">
              {score}
            </text>
          </g>
        ))}
        <line
          x1={BOX.left}
          x2={BOX.width - BOX.right}
          y1={y(baseline)}
          y2={y(baseline)}
          strokeDasharray="4 4"
          className="stroke-muted"
        />
        <text x={BOX.width - BOX.right} y={y(baseline) - 5} textAnchor="end">
          Plain BM25
        </text>
        <polyline
          points={points.map(({ pass, score }) => `${x(pass)},${y(score)}`).join(" ")}
          strokeWidth={2}
          className="fill-none stroke-accent"
        />
        {points.map(({ pass, score }) => (
          <g key={pass}>
            <circle cx={x(pass)} cy={y(score)} r={3} className="fill-accent" />
            <text x={x(pass)} y={BOX.height - 10} textAnchor="middle">
              {pass}
            </text>
          </g>
        ))}
      </svg>
      <figcaption className="mt-2 text-muted text-xs">
        nDCG@10 on held-out queries against a model’s labels, after each pass over the training queries. {summary}
      </figcaption>
    </figure>
  );
}
