import type { JSX } from "preact";

/** Text in which only `backticks` mean anything: they mark code. */
export function WithCode({ text }: { text: string }): JSX.Element {
  const pieces = text.split(/`([^`]+)`/);
  return (
    <>{pieces.map((piece, index) => (index % 2 === 1 ? <code key={`${index}`}>{piece}</code> : piece))}</>
  );
}

/** A challenge's text. A blank line parts paragraphs, and one that is indented by four spaces is a block of code. */
export function Prose({ text }: { text: string }): JSX.Element {
  const paragraphs = text.split(/\n[ \t]*\n/).map((paragraph) => paragraph.replace(/^\s*\n|\s+$/g, ""));
  return (
    <>
      {paragraphs.map((paragraph) => {
        const isCode = paragraph.split("\n").every((line) => line.startsWith("    "));
        if (isCode) return <pre key={paragraph}>{paragraph.replace(/^ {4}/gm, "")}</pre>;
        return (
          <p key={paragraph}>
            <WithCode text={paragraph} />
          </p>
        );
      })}
    </>
  );
}
