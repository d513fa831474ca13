// Getting the text of the tries out of the page.

/** A download that has not begun in this time never will. */
const DOWNLOAD_MS = 60_000;

/**
 * A frame or an app's own browser may ignore it, and does not say so.
 * @param {string} text
 */
export function downloadTries(text) {
  const words = document.title.toLowerCase().match(/[\p{L}\p{N}]{1,30}/gu) ?? [];
  const link = document.createElement("a");
  link.download = `${words.slice(0, 6).join("-") || "game"}.tries.ron`;
  // A phone adds .txt to the name of a text.
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
}

/**
 * Says whether it could. This old way needs no permission, unlike `navigator.clipboard` in a frame.
 * @param {string} text
 */
export function copy(text) {
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  field.style.cssText = "position: fixed; opacity: 0; -webkit-user-select: text; user-select: text";
  // The canvas would copy its own selection instead.
  field.addEventListener("copy", (event) => event.stopPropagation());
  document.body.append(field);
  field.select();
  field.setSelectionRange(0, text.length);
  const isCopied = document.execCommand("copy");
  field.remove();
  return isCopied;
}
