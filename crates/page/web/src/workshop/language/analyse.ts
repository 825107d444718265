import type { EditorAnswer, EditorQuestion } from "../../generated/workshop";

/** Asks the engine about a text. It may have nothing to say. */
export type Analyse = (text: string, question: EditorQuestion) => Promise<EditorAnswer | null>;
