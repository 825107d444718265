import { messageOf } from "../files";
import type { NamedBytes } from "../net/connection";

/** A static host cannot list a folder, so this file beside the site names the files of the teacher's courses. */
const LIST = "courses.txt";
const MOST_FILES = 500;

export interface ServedCourses {
  /** By the name of their folder. */
  courses: Map<string, NamedBytes[]>;
  complaints: string[];
}

export async function fetchServedCourses(): Promise<ServedCourses> {
  const served: ServedCourses = { courses: new Map(), complaints: [] };
  const fetchLine = async (line: string, index: number): Promise<void> => {
    const name = line.trim().replaceAll("\\", "/").replace(/^\.\//, "");
    if (name === "" || name.startsWith("#")) return;
    try {
      const [folder = "", ...rest] = name.split("/");
      if (rest.length === 0 || /^$|:/.test(folder) || [folder, ...rest].includes("..")) {
        throw new Error("it must be a file in a folder beside the site, as in week1/move.scenario");
      }
      const bytes = new Uint8Array(await (await fetchFile(name)).arrayBuffer());
      served.courses.set(folder, [...(served.courses.get(folder) ?? []), { name, bytes }]);
    } catch (cause) {
      served.complaints.push(`${LIST}:${index + 1}: ${name}: ${messageOf(cause)}.`);
    }
  };
  try {
    const lines = (await textOf(await fetchFile(LIST))).split(/\r\n?|\n/);
    if (lines.length > MOST_FILES) throw new Error(`it may have ${MOST_FILES} lines`);
    await Promise.all(lines.map(fetchLine));
  } catch (cause) {
    served.complaints.push(`${LIST}: ${messageOf(cause)}.`);
  }
  return served;
}

async function fetchFile(path: string): Promise<Blob> {
  const response = await fetch(path.split("/").map(encodeURIComponent).join("/"), { cache: "no-cache" });
  if (!response.ok) throw new Error(`the host answers ${response.status}`);
  return response.blob();
}

/** Unlike `Blob.text`, a reader follows a byte order mark, so it also takes what PowerShell writes. */
function textOf(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(blob, "utf-8");
  });
}
