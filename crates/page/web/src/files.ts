import { unzipSync } from "fflate";

/** Hands the user a file. */
export function download(name: string, contents: BlobPart): void {
  const address = URL.createObjectURL(new Blob([contents]));
  const link = document.createElement("a");
  link.href = address;
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/** Past this many files, a folder is not read on. It is then too large to send in any case. */
const MOST_READ = 5001;
/** What tools leave in folders, and people do not see there. */
const CLUTTER = /^(\..*|__MACOSX|__pycache__|node_modules|Thumbs\.db|desktop\.ini)$/i;

export function pickFiles(onPick: (files: File[]) => void): void {
  const picker = document.createElement("input");
  picker.type = "file";
  picker.multiple = true;
  picker.onchange = () => onPick([...(picker.files ?? [])]);
  picker.click();
}

/** Gives all the files in a folder, each named by its path. */
export function pickFolder(onPick: (files: File[]) => void): void {
  const picker = document.createElement("input");
  picker.type = "file";
  picker.webkitdirectory = true;
  picker.onchange = () => {
    const files = [...(picker.files ?? [])].filter((file) => !isClutter(file));
    onPick(files.map((file) => renamed(file, file.webkitRelativePath)));
  };
  picker.click();
}

function isClutter(file: File): boolean {
  const namesInsideTheFolder = file.webkitRelativePath.split("/").slice(1);
  return namesInsideTheFolder.some((name) => CLUTTER.test(name));
}

/** Takes files and folders that are dropped anywhere on the page. A file in a folder is named by its path. */
export function takeDrops(onDrop: (files: Promise<File[]>) => void): void {
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    const items = [...(event.dataTransfer?.items ?? [])].filter(({ kind }) => kind === "file");
    if (items.length === 0 || event.defaultPrevented) return;
    event.preventDefault();
    // The items can be asked only during the event.
    const dropped = items.map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? (entry as FileSystemDirectoryEntry) : item.getAsFile();
    });
    onDrop(filesAmong(dropped));
  });
}

async function filesAmong(dropped: (File | FileSystemDirectoryEntry | null)[]): Promise<File[]> {
  const files: File[] = [];
  for (const item of dropped) {
    if (item instanceof File) files.push(item);
    else if (item) await readFolder(item, files);
  }
  return files;
}

async function readFolder(folder: FileSystemDirectoryEntry, files: File[]): Promise<void> {
  const reader = folder.createReader();
  // The entries come a hundred at a time.
  while (files.length < MOST_READ) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (entries.length === 0) return;
    for (const entry of entries.filter(({ name }) => !CLUTTER.test(name))) {
      if (entry.isDirectory) {
        await readFolder(entry as FileSystemDirectoryEntry, files);
      } else {
        const file = await new Promise<File>((resolve, reject) =>
          (entry as FileSystemFileEntry).file(resolve, reject),
        );
        files.push(renamed(file, entry.fullPath.slice(1)));
      }
    }
  }
}

/** Puts the files of each zip archive in its place, as if it were a folder. One inside a folder stays as it is. */
export async function unzipped(files: File[], mostBytes: number): Promise<File[]> {
  const all: File[] = [];
  let bytesLeft = mostBytes;
  for (const file of files) {
    if (!/^[^/]*\.zip$/i.test(file.name)) {
      all.push(file);
      continue;
    }
    const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
      if (name.endsWith("/") || name.split("/").some((part) => CLUTTER.test(part))) return false;
      bytesLeft -= originalSize;
      if (bytesLeft < 0) throw new Error(`it holds over ${mostBytes >> 20} MiB`);
      return true;
    };
    try {
      const entries = unzipSync(new Uint8Array(await file.arrayBuffer()), { filter });
      const paths = Object.keys(entries);
      // An archive that holds one folder is that folder. Any other has its name, less the `(1)` of a second download.
      const tops = new Set(paths.map((path) => /^.*?[\\/]/.exec(path)?.[0]));
      const folder =
        tops.size === 1 && !tops.has(undefined) ? "" : `${stem(file.name).replace(/ ?\(\d+\)$/, "")}/`;
      for (const [path, bytes] of Object.entries(entries)) {
        all.push(new File([bytes], folder + path.replaceAll("\\", "/")));
      }
    } catch (cause) {
      throw new Error(`${file.name} cannot be unpacked: ${messageOf(cause)}.`);
    }
  }
  return all;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

function renamed(file: File, name: string): File {
  return new File([file], name, { type: file.type });
}

/** `minds/mine.brain` is `mine.brain`. */
export function withoutFolders(path: string): string {
  return path.replace(/^.*[\\/]/, "");
}

/** `minds/mine.brain` is `mine`. */
export function stem(path: string): string {
  return path.replace(/^.*[\\/]|\.\w*$/g, "");
}
