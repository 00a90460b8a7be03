import { on } from 'svelte/events';

/** Whether the event targets a form field or a dialog, where global shortcuts are disabled. */
export const isTyping = ({ target }: Event): boolean =>
  target instanceof Element && target.closest('input, textarea, select, dialog') !== null;

/** Returns `event.key`, or undefined if the event is not a global shortcut. */
export function getShortcutKey(event: KeyboardEvent): string | undefined {
  const isHandledElsewhere =
    event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || isTyping(event);
  return isHandledElsewhere ? undefined : event.key;
}

/** Svelte attachment that focuses `field` when `/` is pressed. */
export const focusOnSlash = (field: HTMLElement): (() => void) =>
  on(window, 'keydown', (event) => {
    if (getShortcutKey(event) !== '/' || field.closest('[hidden]')) return;
    event.preventDefault();
    field.focus();
  });
