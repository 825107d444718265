import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/**
 * A box that grows with its contents but does not shrink, so that what is below it soon stops moving.
 * It fits them again when its width changes, or when something in it is clicked.
 */
export function Steady({ children }: { children: ComponentChildren }): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = box.current;
    if (!element) return;
    const refit = (): void => {
      requestAnimationFrame(() => element.style.removeProperty("min-height"));
    };
    let lastWidth: number | undefined;
    const watcher = new ResizeObserver(([change]) => {
      if (!change) return;
      const { width, height } = change.contentRect;
      element.style.minHeight = `${height}px`;
      if (lastWidth !== undefined && lastWidth !== width) refit();
      lastWidth = width;
    });
    watcher.observe(element);
    element.addEventListener("click", refit);
    return () => watcher.disconnect();
  }, []);
  return (
    <div ref={box} class="steady">
      {children}
    </div>
  );
}
