const NO_BREAK_SPACE = "\u00a0";

/** The same sentence, which cannot break inside a name such as "Red 1" or "plate C". */
export function keepingNamesWhole(sentence: string): string {
  return sentence.replace(/ (?=([A-Z]|\d+)\b)/g, NO_BREAK_SPACE);
}
