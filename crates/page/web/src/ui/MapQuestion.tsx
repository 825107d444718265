import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Question } from "../generated/workshop";
import type { Maps } from "../session/maps";
import type { Session } from "../session/session";
import { Modal } from "./Modal";

/** Asks what the server must know to open dropped files: which of several is meant, or which layers are walls. */
export function MapQuestion({ session }: { session: Session }): JSX.Element | null {
  const { maps } = session;
  const { trouble } = session.launcher;
  const question = maps.question.value;
  if (!question) return null;
  const close = (): void => {
    trouble.value = undefined;
    maps.finish();
  };
  const refusal = trouble.value && <pre role="alert">{trouble.value}</pre>;
  return question.type === "which_file" ? (
    <Modal key="file" title="Which one?" onClose={close}>
      <WhichFile maps={maps} files={question.files} />
      {refusal}
    </Modal>
  ) : (
    <Modal key={question.file} title="Which layers are walls?" onClose={close}>
      <WhichWalls maps={maps} question={question} />
      {refusal}
    </Modal>
  );
}

function WhichFile({ maps, files }: { maps: Maps; files: string[] }): JSX.Element {
  const [file, setFile] = useState(files[0] ?? null);
  const submit = (event: Event): void => {
    event.preventDefault();
    maps.answer({ file, walls: [], scale: null });
  };
  return (
    <form class="setup" onSubmit={submit}>
      <label>
        Map or recording
        <select onChange={({ currentTarget }) => setFile(currentTarget.value)}>
          {files.map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      </label>
      <button type="submit" class="button primary">
        Open
      </button>
    </form>
  );
}

interface WallsProps {
  maps: Maps;
  question: Question & { type: "which_walls" };
}

function WhichWalls({ maps, question: { file, layers, scale: usualScale } }: WallsProps): JSX.Element {
  const [walls, setWalls] = useState<string[]>([]);
  const [scale, setScale] = useState(String(usualScale));
  const toggle = (layer: string): void =>
    setWalls(walls.includes(layer) ? walls.filter((other) => other !== layer) : [...walls, layer]);
  const submit = (event: Event): void => {
    event.preventDefault();
    maps.answer({ file, walls, scale: Number(scale) });
  };
  return (
    <form class="setup" onSubmit={submit}>
      <p>
        <bdi>{file}</bdi> does not say what its walls are. All that is in the layers that you tick becomes
        wall.
      </p>
      {layers.map((layer) => (
        <label key={layer} class="tick">
          <input type="checkbox" checked={walls.includes(layer)} onChange={() => toggle(layer)} />
          <bdi>{layer || "The layer with no name"}</bdi>
        </label>
      ))}
      <label>
        Scale
        <input
          type="number"
          step="any"
          required
          value={scale}
          onInput={({ currentTarget }) => setScale(currentTarget.value)}
        />
        <small>The units to one tile. An agent is 0.8 wide.</small>
      </label>
      <button type="submit" class="button primary" disabled={walls.length === 0}>
        Open
      </button>
    </form>
  );
}
