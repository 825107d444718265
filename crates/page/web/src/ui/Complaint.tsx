import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** What went wrong, in a long list that may have been scrolled away from it. */
export function Complaint({ text }: { text: string }): JSX.Element {
  const box = useRef<HTMLPreElement>(null);
  useLayoutEffect(() => {
    box.current?.scrollIntoView({ block: "nearest" });
  }, []);
  return (
    <pre ref={box} role="alert">
      {text}
    </pre>
  );
}
