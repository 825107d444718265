import type { JSX } from "preact";

/** Strokes on a square of 24. */
const ICONS = {
  play: "M8 5l11 7-11 7z",
  pause: "M8 5v14M16 5v14",
  step: "M6 6l9 6-9 6zM19 5v14",
  back: "M18 6l-9 6 9 6zM5 5v14",
  save: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M4 16v4h16v-4",
  open: "M3 6h6l2 2.5h10V19H3z",
  inspect: "M10.5 4a6.5 6.5 0 1 0 .01 0M15.5 15.5L21 21",
  slower: "M6 12h12",
  faster: "M6 12h12M12 6v12",
  restart: "M5 12a7 7 0 1 0 2.4-5.3M6.5 3v4.5H11",
  dice: "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3zM8.5 8.5h.1M15.5 15.5h.1M12 12h.1",
  setup: "M4 7h16M4 17h16M9 4v6M15 14v6",
  sound: "M4 9.5v5h3.5l4.5 4V5.5l-4.5 4zM16 9a4 4 0 0 1 0 6M18.5 6a8 8 0 0 1 0 12",
  muted: "M4 9.5v5h3.5l4.5 4V5.5l-4.5 4zM16 9.5l5 5M21 9.5l-5 5",
  help: "M8.5 9a3.5 3.5 0 1 1 5.2 3c-1.2.7-1.7 1.3-1.7 2.7M12 19h.1",
  home: "M4 11.5L12 4l8 7.5M6.5 10v10h11V10",
  close: "M6 6l12 12M18 6L6 18",
  chevron: "M6 9l6 6 6-6",
  fold: "M7 4l5 5 5-5M7 20l5-5 5 5",
  unfold: "M7 9l5-5 5 5M7 15l5 5 5-5",
  enlarge: "M14 4h6v6M20 4l-6.5 6.5M10 20H4v-6M4 20l6.5-6.5",
  camera: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  follow: "M12 6a6 6 0 1 0 .01 0M12 2v4M12 18v4M2 12h4M18 12h4",
  pilot: "M7 7h10a5 5 0 0 1 0 10H7A5 5 0 0 1 7 7zM6 12h4M8 10v4M16.5 12h.1",
  history: "M4 5h16v11h-9l-4 4v-4H4zM8 9h8M8 12.5h5",
  sword: "M20 4l-1 5-8 8-4-4 8-8zM5 11l8 8M8 16l-4 4",
  kit: "M9.5 4h5v5.5H20v5h-5.5V20h-5v-5.5H4v-5h5.5z",
  power_up: "M14 3L6 13.5h5L10 21l8-10.5h-5z",
  flag: "M6 21V4M6 4.5h13l-3.5 4.5 3.5 4.5H6",
  jump: "M12 16V5M7.5 9.5L12 5l4.5 4.5M4 20h4M16 20h4",
  drop: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  crown: "M5 18L3.5 7.5l5 4L12 5l3.5 6.5 5-4L19 18z",
  eye: "M2.5 12q3.5-6.5 9.5-6.5t9.5 6.5q-3.5 6.5-9.5 6.5T2.5 12zM12 9.5a2.5 2.5 0 1 0 .01 0",
  locked: "M5.5 11h13v9h-13zM8 11V8a4 4 0 0 1 8 0v3",
  unlocked: "M4.5 11h13v9h-13zM13 11V7a4 4 0 0 1 8 0v1",
  alarm: "M4.5 17.5h15L17.5 14v-4a5.5 5.5 0 0 0-11 0v4zM10.5 21h3",
  backstab: "M3 12h11M10 8l4 4-4 4M18 4q4 8 0 16",
  pencil: "M4 20l1-4.5L16.5 4l3.5 3.5L8.5 19zM14 6.5l3.5 3.5",
  copy: "M9 9h11v11H9zM15 5V4H4v11h1",
  bin: "M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13",
  link: "M10 14a4 4 0 0 0 6 0l3-3a4.2 4.2 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4.2 4.2 0 0 0 6 6l1-1",
  brains: "M9 6h11M9 12h11M9 18h11M4.5 6h.1M4.5 12h.1M4.5 18h.1",
  star: "M12 3.5l2.6 5.6 6 .7-4.4 4.2 1.2 6-5.4-3-5.4 3 1.2-6L3.4 9.8l6-.7z",
};

export type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}
