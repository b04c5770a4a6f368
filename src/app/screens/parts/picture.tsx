import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Spot } from "../../../core/recording/draft.ts";
import { t } from "../words.ts";
import { Button } from "./button.tsx";
import { Dialog } from "./dialog.tsx";

/** In pixels: how wide the element should come out in a close-up, and how wide the whole page may then be. */
const ELEMENT_WIDTH = 120;
const PAGE_WIDTH = { least: 220, most: 1050 };

const percent = (share: number): string => `${100 * share}%`;

interface PictureProps {
  url: string;
  caption: string;
  spot?: Spot;
}

const Marked = ({ url, caption, spot, style }: PictureProps & { style?: Record<string, string> }): JSX.Element => (
  <span class="marked" style={style}>
    <img src={url} alt={caption} loading="lazy" />
    {spot && (
      <span
        class="mark"
        style={{ left: percent(spot[0]), top: percent(spot[1]), width: percent(spot[2]), height: percent(spot[3]) }}
      />
    )}
  </span>
);

function closeUpOf([left, top, width, height]: Spot): Record<string, string> {
  const pageWidth = Math.min(PAGE_WIDTH.most, Math.max(PAGE_WIDTH.least, ELEMENT_WIDTH / width));
  const translate = `${percent(-left - width / 2)} ${percent(-top - height / 2)}`;
  return { position: "absolute", left: "50%", top: "50%", width: `${pageWidth}px`, translate };
}

/** A page, or a close-up of the `spot` on it. A press shows it whole. */
export function Picture({ size, ...picture }: PictureProps & { size: "small" | "large" }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" class={`picture ${size}`} title={t("Enlarge", "放大")} onClick={() => setOpen(true)}>
        <Marked {...picture} style={picture.spot && closeUpOf(picture.spot)} />
      </button>
      {isOpen && (
        <Dialog title={picture.caption} isWide onClose={() => setOpen(false)}>
          <Marked {...picture} />
          <div class="dialog-actions">
            <Button onPress={() => setOpen(false)}>{t("Close", "关闭")}</Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
