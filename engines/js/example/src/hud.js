/**
 * Sets a line of the page's text, which stays sharp however far the canvas is enlarged.
 * @param {"score" | "message" | "warning"} id
 * @param {string} text
 */
export function say(id, text) {
  const line = document.getElementById(id);
  if (line && line.textContent !== text) line.textContent = text;
}
