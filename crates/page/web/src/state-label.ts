/** Above a head, a longer label would cover the neighbours. */
const MOST_LETTERS = 18;

/** The states and the running leaf of a label such as `attack › pursue(foe)`. Most brains have only one of the two. */
export function partsOf(label: string): string[] {
  return label.split(" › ");
}

/** For a tag. While it is too long, a tree's label loses its other leaves, its arguments, and then a named leaf's action. */
export function briefly(label: string): string {
  let brief = label;
  for (const detail of [/ \+ .*/, /(?<=\w)\([\w…]+\)$/, /(?<=\w): \w+$/]) {
    if (brief.length > MOST_LETTERS) brief = brief.replace(detail, "");
  }
  return brief;
}

/** The least that says anything: a label's states, or else its leaf's name, or else its leaf's action. */
export function gistOf(label: string): string {
  return label.split(/ › |: | \+ |\(/)[0] ?? "";
}
