// A text with each token tinted by what it adds to a label's lead, and the sum of those shares.

import { h } from "./dom.js";
import { note, working } from "./layout.js";
import { largest, sum } from "./maths.js";
import { addend, equation, fixed, hundredths, live, shortened, signed, tone } from "./notation.js";

export const tintKey = (pro, contra) =>
  note("Above zero counts for ", pro, ", below for ", contra, ". A dash marks an unknown word.");

/** The share of all the tokens that are not drawn. */
const restOf = ({ shares, more, offset, lead }) => (more > 0 ? lead - offset - sum(shares) : 0);

/**
 * A `reading` has the first `tokens` and their `shares`, how many `more` there are, the `offset`
 * and the `lead`. A share of null marks an unknown token. `colors` is [against, for].
 */
export function tintedTokens(reading, colors) {
  const { tokens, shares, more } = reading;
  const strongest = Math.max(1, largest(shares.map(Math.abs)));
  const chip = (token, i) => {
    const strength = Math.round(55 * Math.sqrt(Math.abs(shares[i]) / strongest));
    return h(
      "span",
      {
        class: shares[i] === null ? "lc-unknown" : "",
        style: `${tone(colors[shares[i] > 0 ? 1 : 0])} --lc-tint: ${strength}%`,
      },
      h("bdi", {}, shortened(token)),
      live("share", shares[i] === null ? "–" : signed(shares[i])),
    );
  };
  const rest = h(
    "span",
    { class: "lc-rest" },
    h("i", {}, `and ${fixed(more, 0)} more ${more === 1 ? "token" : "tokens"}`),
    live("rest", signed(restOf(reading))),
  );
  const box = { class: "lc-tokens", role: "group", "aria-label": "Tokens", tabindex: 0 };
  return h("div", { class: "lc-token-room" }, h("div", box, tokens.map(chip), more > 0 && rest));
}

/** It adds up as shown: what rounding took from the other numbers is a term of its own. */
export function leadSum(name, reading) {
  const words = sum([...reading.shares, restOf(reading)].map((share) => hundredths(share ?? 0)));
  const [offset, lead] = [reading.offset, reading.lead].map(hundredths);
  const rounding = lead - words - offset;
  return working(
    equation(
      name,
      ["= ", live("words", fixed(words / 100)), " from the words"],
      [live("offset", addend(offset / 100)), " from the offset"],
      Math.abs(rounding) > 0 && [live("rounding", addend(rounding / 100)), " from rounding"],
      ["= ", live("lead", fixed(lead / 100))],
    ),
  );
}
