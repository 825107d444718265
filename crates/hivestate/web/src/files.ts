/** Hands the user a file. */
export function download(name: string, contents: BlobPart): void {
  const address = URL.createObjectURL(new Blob([contents]));
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

export function pickFiles(onPick: (files: File[]) => void): void {
  const picker = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  picker.onchange = () => onPick([...(picker.files ?? [])]);
  picker.click();
}

/** Takes files that are dropped anywhere on the page. */
export function takeDrops(onDrop: (files: File[]) => void): void {
  addEventListener(
    "dragover",
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
  addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0 || event.defaultPrevented) return;
    event.preventDefault();
    onDrop(files);
  });
}

/** `minds/mine.brain` is `mine`. */
export function stem(path: string): string {
  return path.replace(/^.*[\\/]|\.\w*$/g, "");
}
