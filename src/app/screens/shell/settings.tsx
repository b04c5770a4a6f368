import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { act, type ResultOf } from "../api.ts";
import { useQuery } from "../live.ts";
import { SelectField, Tick } from "../parts/fields.tsx";
import { FormDialog } from "../parts/form-dialog.tsx";
import { t } from "../words.ts";

const WAITS = [15, 30, 60, 120, 300];

function SettingsForm({ system, onClose }: { system: ResultOf<"system">; onClose(): void }): JSX.Element {
  const { settings, version } = system;
  const [showsBrowser, setShowsBrowser] = useState(settings.showsBrowser);
  const [timeoutSeconds, setTimeoutSeconds] = useState(settings.timeoutSeconds);
  const [trustedHosts, setTrustedHosts] = useState(settings.trustedHosts);
  const save = (): Promise<unknown> => act("changeSettings", { showsBrowser, timeoutSeconds, trustedHosts });
  return (
    <FormDialog
      title={t("Settings", "设置")}
      submit={t("Save", "保存")}
      onSubmit={save}
      onClose={onClose}
      aside={<small>showonce {version}</small>}
    >
      <SelectField
        label={t("How long a step may wait for the site", "每一步最多等待网站多久")}
        value={String(timeoutSeconds)}
        options={[...new Set([...WAITS, settings.timeoutSeconds])].map((wait) => [
          String(wait),
          t(`${wait} seconds`, `${wait} 秒`),
        ])}
        onValue={(wait) => setTimeoutSeconds(Number(wait))}
      />
      <Tick
        label={t("Show the browser while a task runs", "任务运行时显示浏览器")}
        value={showsBrowser}
        onValue={setShowsBrowser}
      />
      {settings.trustedHosts.map((host) => (
        <Tick
          key={host}
          label={t(`Trust the certificate of ${host}`, `信任 ${host} 的证书`)}
          value={trustedHosts.includes(host)}
          onValue={(isTrusted) =>
            setTrustedHosts(isTrusted ? [...trustedHosts, host] : trustedHosts.filter((other) => other !== host))
          }
        />
      ))}
    </FormDialog>
  );
}

export function SettingsDialog({ onClose }: { onClose(): void }): JSX.Element | null {
  const { data } = useQuery("system", {});
  return data ? <SettingsForm system={data} onClose={onClose} /> : null;
}
