/** An element of index.html. */
export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** Strings become text, never markup: names come from rules that anyone may have written. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function onClick(id: string, act: () => unknown): void {
  byId(id).addEventListener("click", act);
}

const noticeMs = 5000;
let noticeTimer = 0;

/** Shows a message over the map for a while. */
export function notify(message: string): void {
  byId("notice").textContent = message;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => byId("notice").replaceChildren(), noticeMs);
}

/** Each option's value is the player's index. It keeps the choice if it can. */
export function listPlayers(select: HTMLSelectElement, names: string[]): void {
  const chosen = select.selectedIndex;
  select.replaceChildren(...names.map((name, index) => new Option(name, String(index))));
  select.selectedIndex = chosen > 0 && chosen < names.length ? chosen : 0;
}
