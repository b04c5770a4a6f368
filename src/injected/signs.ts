import { wordsOf } from "../core/element/node.ts";
import { noticeOf, type PageNotice } from "../core/element/notices.ts";
import { WORDS } from "../core/lexicon/languages.ts";
import { SELECTORS } from "../core/lexicon/selectors.ts";
import { isSignInUrl, soundsLikeSignIn } from "../core/lexicon/wording.ts";
import { isVisible, queryDeep } from "./dom.ts";

/** A sign-in page is a small one. A list with a sign-in box in its corner is not. */
const MAX_LOGIN_PAGE_TEXT = 3000;
/** On a sign-in page that has no password field yet. */
const MAX_LOGIN_INPUTS = 4;
const MAX_SIGN_IN_BUTTON_TEXT = 11;

export function noticesIn(document: Document): (PageNotice & { element: HTMLElement })[] {
  const notices = queryDeep(document, SELECTORS.notices).flatMap((element) => {
    const notice = element.offsetWidth > 1 && noticeOf(element);
    return notice ? [{ ...notice, element }] : [];
  });
  // A container of toasts says what its toasts say, old ones and new alike.
  return notices.filter(
    ({ element, text }) =>
      !notices.some((inner) => inner.element !== element && element.contains(inner.element) && inner.text !== text),
  );
}

function isSignInButton(button: HTMLElement): boolean {
  const words = (button.textContent || button.getAttribute("value") || button.getAttribute("alt") || "").trim();
  return words.length <= MAX_SIGN_IN_BUTTON_TEXT && soundsLikeSignIn(words) && !WORDS.notSignIn.test(words);
}

export function showsLogin(document: Document): boolean {
  const inputs = queryDeep(document, "input").filter(isVisible);
  const passwords = inputs.filter((input) => input.getAttribute("type") === "password");
  const isAtSignIn = isSignInUrl(document.URL);
  if (passwords.length > 1 || (passwords.length === 0 && !isAtSignIn) || !document.body) return false;
  const text = wordsOf(document.body, MAX_LOGIN_PAGE_TEXT);
  const isWholePage = text.length < MAX_LOGIN_PAGE_TEXT && !document.querySelector("th,[role=columnheader]");
  const [password] = passwords;
  if (!password) return inputs.length <= MAX_LOGIN_INPUTS && isWholePage && soundsLikeSignIn(text + document.title);
  if (isAtSignIn) return true;
  const buttons = queryDeep(document, SELECTORS.buttons).filter(isVisible);
  const saysSignIn = buttons.some(isSignInButton) || soundsLikeSignIn(document.title);
  return saysSignIn && (isWholePage || Boolean(password.closest(SELECTORS.dialogs)));
}
