/** Finds an element of `index.html`. */
export function element<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) {
    throw new Error(`the page has no element "${id}"`);
  }
  return found;
}

export const canvas = element("game", HTMLCanvasElement);

/** Shows a message over the game, with a button for each choice. Any of them closes it. */
export function showNotice(message: string, choices: Record<string, () => void>): void {
  const notice = element("notice", HTMLDivElement);
  const text = document.createElement("p");
  text.textContent = message;
  notice.replaceChildren(text);
  for (const [label, act] of Object.entries(choices)) {
    const button = document.createElement("button");
    button.textContent = label;
    button.onclick = () => {
      hideNotice();
      act();
    };
    notice.append(button);
  }
  notice.hidden = false;
}

export function hideNotice(): void {
  element("notice", HTMLDivElement).hidden = true;
  canvas.focus();
}

/** Shows a message that asks for nothing. */
export function tell(message: string): void {
  showNotice(message, { OK: hideNotice });
}
