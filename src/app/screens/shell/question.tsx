import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Question } from "../../questions.ts";
import { act } from "../api.ts";
import { useQuery } from "../live.ts";
import { Button } from "../parts/button.tsx";
import { TextField, Tick } from "../parts/fields.tsx";
import { FormDialog } from "../parts/form-dialog.tsx";
import { t, words } from "../words.ts";

export const secretWords = (name: string): string => (name === "password" ? t("Password", "密码") : name);

export function QuestionDialog({ question }: { question: Question }): JSX.Element {
  const { id, origin, secret, text } = question;
  const [value, setValue] = useState("");
  const [remembers, setRemembers] = useState(false);
  const hasKeychain = useQuery("system", {}).data?.hasKeychain;
  const answer = (given: string | undefined): Promise<unknown> => act("answer", { id, answer: given, remembers });
  const { host } = new URL(origin);
  return (
    <FormDialog
      title={secret ? t(`${host} asks for a password`, `${host} 需要密码`) : t("The task has a question", "任务需要你的回答")}
      submit={t("Go on", "继续")}
      onSubmit={() => answer(value)}
      staysOpen
      onClose={() => answer(undefined)}
      aside={
        secret && (
          <Button look="quiet" onPress={() => answer("")}>
            {t("Sign in by hand", "手动登录")}
          </Button>
        )
      }
    >
      <TextField
        label={text ? words(text) : secretWords(secret ?? "")}
        type={secret ? "password" : "text"}
        value={value}
        onValue={setValue}
        required
      />
      {secret && hasKeychain && (
        <Tick
          label={t("Keep it in this computer's keychain", "保存到本机的系统钥匙串")}
          value={remembers}
          onValue={setRemembers}
        />
      )}
      {secret && hasKeychain === false && (
        <p class="soft">
          {t(
            "This computer has no keychain, so it is used for this run and not kept.",
            "本机没有系统钥匙串，密码只用于本次运行，不会保存。",
          )}
        </p>
      )}
    </FormDialog>
  );
}
