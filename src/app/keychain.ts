// Passwords that the person has agreed to keep. They go to the system's keychain, and where there is none, nowhere.
import type { SavedSecrets } from "../tasks/context.ts";

const entry = (origin: string, name: string): { service: string; name: string } => ({
  service: "showonce",
  name: `${origin} ${name}`,
});

let probe: Promise<boolean> | undefined;

/** Linux without libsecret, or without a desktop session, has none. */
export function hasKeychain(): Promise<boolean> {
  probe ??= Bun.secrets.get(entry("", "")).then(
    () => true,
    () => false,
  );
  return probe;
}

export const savedSecret = async (origin: string, name: string): Promise<string | undefined> =>
  (await Bun.secrets.get(entry(origin, name)).catch(() => undefined)) ?? undefined;

export const saveSecret = (origin: string, name: string, value: string): Promise<void> =>
  Bun.secrets.set({ ...entry(origin, name), value });

export async function forgetSecrets(origin: string, names: Iterable<string>): Promise<void> {
  for (const name of names) await Bun.secrets.delete(entry(origin, name)).catch(() => {});
}

/** For one run. */
export function savedSecretsOf(origin: string): SavedSecrets {
  const asked = new Set<string>();
  return {
    get(name) {
      asked.add(name);
      return savedSecret(origin, name);
    },
    forget: () => forgetSecrets(origin, asked),
  };
}
