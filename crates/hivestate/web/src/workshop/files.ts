/** Hands the user a file. */
export function download(name: string, contents: BlobPart): void {
  const address = URL.createObjectURL(new Blob([contents]));
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

export function pickFile(onPick: (file: File) => void): void {
  const picker = Object.assign(document.createElement("input"), { type: "file" });
  picker.onchange = () => picker.files?.[0] && onPick(picker.files[0]);
  picker.click();
}

/** Takes a file that is dropped anywhere on the page. */
export function takeDrops(onDrop: (file: File) => void): void {
  addEventListener(
    "dragover",
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file || event.defaultPrevented) return;
    event.preventDefault();
    onDrop(file);
  });
}

/** `minds/mine.brain` is `mine`. */
export function stem(path: string): string {
  return path.replace(/^.*[\\/]|\.\w*$/g, "");
}
