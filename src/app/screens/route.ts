import { signal } from "@preact/signals";
import { takeKeyFromAddress } from "./api.ts";

function partsOfAddress(): string[] {
  takeKeyFromAddress();
  return location.hash.split("/").slice(1).map(decodeURIComponent);
}

/** Such as `["task", "approve"]`. It is in the address, so a reload stays on the screen. */
export const route = signal(partsOfAddress());

addEventListener("hashchange", () => {
  route.value = partsOfAddress();
});

export const hrefOf = (...parts: string[]): string => `#/${parts.map(encodeURIComponent).join("/")}`;

export const go = (...parts: string[]): void => location.assign(hrefOf(...parts));
