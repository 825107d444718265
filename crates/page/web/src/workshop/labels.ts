/** With more arrows than this, a layout would hold the page up, and could not be read. */
export const MOST_ARROWS = 150;

// The measures of the text in diagrams, which is monospaced and of size 11.
export const LINE_HEIGHT = 13;
export const LETTER_WIDTH = 6.7;

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}
