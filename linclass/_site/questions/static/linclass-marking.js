// Reads a typed number, and marks it by the quizzes' rule.
window.linclassMarking = (() => {
  const LONGEST = 60;
  const NUMBER = /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/;
  const EXAMPLES = "such as 0.375, 0,375 or 3/8";

  class Unreadable extends Error {}

  function refuse(reason) {
    throw new Unreadable(reason);
  }

  function tidy(typed) {
    return typed
      .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
      .replace(/[−–—‐‑]/g, "-")
      .replace(/[⁄∕÷]/g, "/")
      .replace(/\s+/g, " ")
      .replace(/ ?([-+/%]) ?/g, "$1")
      .trim()
      .toLowerCase();
  }

  function readDecimal(text, decimals) {
    if (/^[-+]?[1-9]\d{0,2}( \d{3})+([.,]\d+)?$/.test(text)) {
      return Number(text.replaceAll(" ", "").replace(",", "."));
    }
    if (/\d[.,]? [.,]?\d/.test(text)) {
      refuse("There is a space between two digits. Type one number, and 3/2 for one and a half.");
    }
    if (/^[-+]?[\d.,]+$/.test(text) && text.match(/[.,]/g)?.length > 1) {
      refuse("That has more than one point or comma. Leave out any that separate thousands.");
    }
    if (!NUMBER.test(text)) {
      const stray = text.match(/[^-+\d.,e ]/u);
      const cause = stray ? `“${stray[0]}” cannot be part of a number.` : "That is not one number.";
      refuse(`${cause} Work it out, and type the result, ${EXAMPLES}.`);
    }
    const decimal = text.replace(",", ".");
    // Where three decimal places are asked for, 1,905 has them. A round thousand is still in doubt.
    if (/^[-+]?[1-9]\d{0,2},\d{3}$/.test(text) && (decimals !== 3 || text.endsWith("000"))) {
      const readings = `${text.replace(",", "")} or ${Number(decimal)}`;
      refuse(`${text} could mean ${readings}. Type the one that you mean.`);
    }
    return Number(decimal);
  }

  function read(typed, { decimals, inPercent }) {
    if (typed.length > LONGEST) refuse(`That is longer than ${LONGEST} characters.`);
    const text = tidy(typed);
    if (!text) refuse("Type a number first.");
    const isPercentage = text.endsWith("%") && !inPercent;
    if (isPercentage && !decimals) refuse("This asks for a whole number, and not a percentage.");
    const parts = text.replace(/%$/, "").split("/");
    if (parts.length > 2) refuse("That has more than one slash. Type one fraction, such as 3/8.");
    if (parts.length > 1 && parts.includes("")) {
      refuse("A fraction needs a number on each side of its slash.");
    }
    const [top, bottom = 1] = parts.map((part) => readDecimal(part, decimals));
    if (bottom === 0) refuse("That fraction divides by zero.");
    const value = top / bottom / (isPercentage ? 100 : 1);
    return Number.isFinite(value) ? value : refuse("That number is too large.");
  }

  function adviceOn(value, { key, tolerance, decimals, inPercent }, isNear) {
    if (inPercent && isNear(100 * value, key)) return "Give it as a percentage, from 0 to 100.";
    if (!decimals && !Number.isInteger(value)) return "The answer is a whole number.";
    if (isNear(-value, key)) return "Its size is right, but its sign is wrong.";
    if (Math.abs(value - key) <= 4 * tolerance) {
      return (
        "It is close. Keep four significant figures in your working, and give " +
        `${decimals} decimal ${decimals === 1 ? "place" : "places"} at the end.`
      );
    }
    return (
      "It is not one of the usual mistakes. Read again what is asked, and write down each step. " +
      "If you are stuck, look at the solution, and then try new numbers."
    );
  }

  /** The verdict, with the bank's `hint` (HTML) or else our own `advice` (text). */
  function markValue(value, variant) {
    const isNear = (a, b) => Math.abs(a - b) <= variant.tolerance + 1e-9;
    if (isNear(value, variant.key)) return { verdict: "right", value };
    const hint = variant.hints.find(([wrong]) => isNear(value, wrong))?.[1];
    const help = hint ? { hint } : { advice: adviceOn(value, variant, isNear) };
    return { verdict: "wrong", value, ...help };
  }

  function markTyped(typed, variant) {
    try {
      return markValue(read(typed, variant), variant);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      return { verdict: "unread", advice: error.message };
    }
  }

  return { markValue, markTyped };
})();
