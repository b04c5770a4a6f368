import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Folder } from "../../folders.ts";
import { useQuery } from "../live.ts";
import { t } from "../words.ts";
import { Button } from "./button.tsx";
import { Dialog } from "./dialog.tsx";
import { Icon } from "./icon.tsx";
import { Show } from "./page.tsx";

export interface ChosenFolder extends Folder {
  files: string[];
}

interface FolderProps {
  label: string;
  value: ChosenFolder | undefined;
  onValue(folder: ChosenFolder): void;
}

function FolderDialog({ label, value, onValue, onClose }: FolderProps & { onClose(): void }): JSX.Element {
  const [token, setToken] = useState(value?.token);
  const listing = useQuery("folder", { token });
  const { data } = listing;
  const entry = (folder: Folder, name = folder.name): JSX.Element => (
    <button key={folder.token} type="button" onClick={() => setToken(folder.token)}>
      <Icon name="folder" />
      {name}
    </button>
  );
  function choose(): void {
    if (data) onValue({ ...data.folder, files: data.files });
    onClose();
  }
  return (
    <Dialog title={label} onClose={onClose}>
      <Show loaded={listing}>
        {({ folder, parent, places, folders }) => (
          <>
            <p class="path">{folder.path}</p>
            <div class="folders">
              <div>{places.map((place) => entry(place))}</div>
              <div>
                {parent && entry(parent, t("Up one level", "上一级"))}
                {folders.map((inner) => entry(inner))}
              </div>
            </div>
          </>
        )}
      </Show>
      <div class="dialog-actions">
        {listing.problem && <Button onPress={() => setToken(undefined)}>{t("Back", "返回")}</Button>}
        <Button onPress={onClose}>{t("Cancel", "取消")}</Button>
        <Button look="primary" disabled={!data || (token !== undefined && token !== data.folder.token)} onPress={choose}>
          {t("Use this folder", "使用此文件夹")}
        </Button>
      </div>
    </Dialog>
  );
}

export function FolderField(props: FolderProps): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <fieldset class="field">
      <legend>{props.label}</legend>
      <div class="inline">
        <Button icon="folder" onPress={() => setOpen(true)}>
          {t("Choose a folder", "选择文件夹")}
        </Button>
        <span class="path">{props.value?.path ?? t("None chosen yet", "尚未选择")}</span>
      </div>
      {isOpen && <FolderDialog {...props} onClose={() => setOpen(false)} />}
    </fieldset>
  );
}
