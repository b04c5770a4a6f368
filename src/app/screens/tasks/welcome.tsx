import type { JSX } from "preact";
import { Button } from "../parts/button.tsx";
import { Icon, type IconName } from "../parts/icon.tsx";
import { t } from "../words.ts";

const Stage = ({ icon, title, children }: { icon: IconName; title: string; children: string }): JSX.Element => (
  <li>
    <Icon name={icon} />
    <strong>{title}</strong>
    <span>{children}</span>
  </li>
);

interface WelcomeProps {
  onPractise(kind: "record" | "peek"): unknown;
  onImport(): void;
}

export const Welcome = ({ onPractise, onImport }: WelcomeProps): JSX.Element => (
  <div class="card welcome">
    <h2>{t("Show it once. It does the rest.", "演示一遍，剩下的交给它。")}</h2>
    <ol>
      <Stage icon="record" title={t("Record", "录制")}>
        {t("Do one approval or fill in one form, as you always do.", "像平时一样审批一张单据，或填写一张表单。")}
      </Stage>
      <Stage icon="table" title={t("Drop in a sheet", "拖入表格")}>
        {t(
          "Each row of your Excel file is checked on the site before anything is written.",
          "写入之前，Excel 的每一行都会先到网站上核对。",
        )}
      </Stage>
      <Stage icon="check" title={t("Say yes once", "确认一次")}>
        {t(
          "Every row is written once, on the right record, or stopped with a reason.",
          "每一行只写一次，写到正确的记录上；否则停下并说明原因。",
        )}
      </Stage>
    </ol>
    <p>
      {t(
        "New here? Try it on the practice site. Its data is made up, and stays on this computer.",
        "第一次使用？请先在练习站点上试一试。其中的数据都是虚构的，且只在本机。",
      )}
    </p>
    <div class="actions">
      <Button look="primary" onPress={() => onPractise("record")}>
        {t("Practise recording", "练习录制")}
      </Button>
      <Button onPress={() => onPractise("peek")}>{t("Practise exporting", "练习导出")}</Button>
      <Button look="quiet" onPress={onImport}>
        {t("I have a colleague's task", "导入同事的任务")}
      </Button>
    </div>
  </div>
);
