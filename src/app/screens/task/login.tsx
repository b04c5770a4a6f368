import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { act } from "../api.ts";
import { useQuery } from "../live.ts";
import { Button } from "../parts/button.tsx";
import { TextField } from "../parts/fields.tsx";
import { FormDialog } from "../parts/form-dialog.tsx";
import { Card } from "../parts/page.tsx";
import { secretWords } from "../shell/question.tsx";
import { t } from "../words.ts";
import type { ShownTask } from "./editing.ts";
import { ParamLine } from "./params.tsx";

function SecretLine({ id, name, isSaved }: ShownTask["secrets"][number] & { id: string }): JSX.Element {
  const [value, setValue] = useState<string>();
  const hasKeychain = useQuery("system", {}).data?.hasKeychain;
  const title = t("Keep it in this computer's keychain", "保存到本机的系统钥匙串");
  return (
    <li>
      <div class="grow">
        <strong>{secretWords(name)}</strong>
        <small>
          {isSaved ? t("in this computer's keychain", "已保存在系统钥匙串中") : t("asked for when it is needed", "需要时询问")}
        </small>
      </div>
      {hasKeychain && (
        <Button look="quiet" onPress={() => (isSaved ? act("forgetPassword", { id, name }) : setValue(""))}>
          {isSaved ? t("Forget it", "清除") : t("Keep it", "保存密码")}
        </Button>
      )}
      {value !== undefined && (
        <FormDialog
          title={title}
          submit={t("Save", "保存")}
          onSubmit={() => act("savePassword", { id, name, value })}
          onClose={() => setValue(undefined)}
        >
          <TextField label={secretWords(name)} type="password" value={value} onValue={setValue} required />
        </FormDialog>
      )}
    </li>
  );
}

export function LoginCard({ task, canEdit }: { task: ShownTask; canEdit: boolean }): JSX.Element {
  const { id, login, secrets, startPage } = task;
  const signsInItself = login && !login.isManual;
  const signIn = (
    <Button look="quiet" onPress={() => act("signIn", { url: startPage })}>
      {t("Sign in by hand", "手动登录")}
    </Button>
  );
  return (
    <Card title={t("Login", "登录")} actions={signIn}>
      <ul class="lines tight">
        {task.params.map(
          (param) => param.isOfLogin && <ParamLine key={param.name} task={task} param={param} canEdit={canEdit} />,
        )}
        {secrets.map((secret) => (
          <SecretLine key={secret.name} id={id} {...secret} />
        ))}
        {!signsInItself && (
          <li class="soft">
            {t("If the site asks for a login, a window opens for you.", "网站要求登录时，会打开窗口由你登录。")}
          </li>
        )}
      </ul>
    </Card>
  );
}
