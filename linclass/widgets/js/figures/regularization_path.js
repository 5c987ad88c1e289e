import { choice, slider } from "../kit/controls.js";
import { figure } from "../kit/figure.js";
import { bars, caption, note, panels, roundingNote, row, verdict, working } from "../kit/layout.js";
import { largest, nearest, smallest } from "../kit/maths.js";
import { brief, equation, fixed, live, math, percent } from "../kit/notation.js";
import { INK, key, line, marker, PURPLE, plot, TEAL, upright } from "../kit/plot.js";
import { inMain } from "../kit/projected.js";

function pathPlot({ panel, projected }, path, fit, y, series) {
  const lams = path.map(({ lam }) => lam);
  const x = { domain: [smallest(lams) / 1.5, largest(lams) * 1.5], log: true, title: "λ" };
  return inMain([
    plot(
      {
        width: panel,
        height: projected ? 136 : 190,
        left: 62,
        x,
        y,
        description: `${y.title} along the path`,
      },
      (frame) => [
        upright(frame, fit.lam),
        series.map(([, of, color, look]) => [
          line(
            frame,
            path.map((each) => [each.lam, of(each)]),
            color,
            look,
          ),
          marker(frame, [fit.lam, of(fit)], color),
        ]),
      ],
    ),
    row(series.map(([name, , color, look]) => key(name, color, look))),
  ]);
}

function strongestWords({ labels, colors }, fit) {
  const reach = largest(fit.strongest.flat().map(([, lead]) => lead));
  const lists = fit.strongest.map((words, k) => [
    caption(`Strongest for ${labels[k]}`),
    words.length === 0 && note("No word is left."),
    bars(
      `word${k}`,
      words.map(([label, to]) => ({
        label,
        to,
        color: colors[k],
        text: to < 0.1 ? brief(to, 2) : fixed(to),
      })),
      [0, reach],
    ),
  ]);
  return panels(...lists);
}

export default figure({
  title: "The regularization path",
  hint: "Each stop of the slider is a trained model. A word’s bar shows how much more weight it has for its label than for the others.",
  mainWidth: 490,
  view(context) {
    const { data, state, set } = context;
    const path = data.paths[state.penalty];
    const stops = path.map(({ lam }) => lam);
    const fit = path[nearest(stops, state.lam)];
    const penalties = Object.keys(data.paths);
    const choose = (penalty) => {
      const others = data.paths[penalty].map(({ lam }) => lam);
      set({ penalty, lam: others[nearest(others, fit.lam)] });
    };
    const worst = smallest(
      Object.values(data.paths)
        .flat()
        .map((each) => Math.min(each.train, each.dev)),
    );
    const accuracy = { domain: [Math.min(100 * worst - 5, 50), 103], title: "accuracy (%)" };
    const size = { domain: [0.5, 2 * data.V], log: true, title: "words kept" };
    const [symbols, factor] =
      state.penalty === "l1" ? [math`λ ‖θ‖₁`, ""] : [math`(λ/2) ‖θ‖²`, "/2"];
    return [
      choice(
        "Penalty",
        penalties,
        state.penalty,
        choose,
        penalties.map((name) => name.toUpperCase()),
      ),
      slider(math`Strength λ`, fit.lam, (lam) => set({ lam }), { stops }),
      verdict(
        [
          "Training ",
          live("train", percent(fit.train)),
          ", development ",
          live("dev", percent(fit.dev)),
        ],
        [", with ", live("kept", fixed(fit.kept, 0)), ` of ${fixed(data.V, 0)} words.`],
      ),
      panels(
        pathPlot(context, path, fit, accuracy, [
          ["training", (each) => 100 * each.train, INK],
          ["development", (each) => 100 * each.dev, PURPLE, "lc-dashed"],
        ]),
        pathPlot(context, path, fit, size, [
          ["words with a non-zero weight", (each) => Math.max(each.kept, 0.5), TEAL],
        ]),
      ),
      working(
        equation(
          math`L = Σ ℓ + ${symbols}`,
          math`= ${live("loss", fixed(fit.loss, 1))} + ${live("λ", brief(fit.lam))}${factor} × ${live("norm", brief(fit.norm))}`,
          math`≈ ${live("objective", fixed(fit.objective, 1))}`,
        ),
      ),
      roundingNote,
      strongestWords(data, fit),
    ];
  },
});
