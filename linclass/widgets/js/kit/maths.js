// The arithmetic that several figures share.

export const sum = (values) => values.reduce((total, each) => total + each, 0);
export const dot = (a, b) => sum(a.map((each, i) => each * b[i]));
export const range = (n) => Array.from({ length: n }, (_, i) => i);
export const clamp = (x, low, high) => Math.min(Math.max(x, low), high);
export const largest = (values) => values.reduce((a, b) => Math.max(a, b), -Infinity);
export const smallest = (values) => values.reduce((a, b) => Math.min(a, b), Infinity);
export const linspace = (low, high, n) => range(n).map((i) => low + ((high - low) * i) / (n - 1));

/** Ties go to the first, as everywhere in the book. */
export const argmax = (values) => values.indexOf(largest(values));
export const nearest = (values, x) => argmax(values.map((each) => -Math.abs(each - x)));

export const sigmoid = (z) => 1 / (1 + Math.exp(-z));

/** log(1 + exp(−margin)), without overflow. */
export const logisticLoss = (margin) =>
  Math.max(0, -margin) + Math.log1p(Math.exp(-Math.abs(margin)));

export function logSumExp(scores) {
  const top = largest(scores);
  return top + Math.log(sum(scores.map((score) => Math.exp(score - top))));
}

export function softmax(scores) {
  const normalizer = logSumExp(scores);
  return scores.map((score) => Math.exp(score - normalizer));
}
