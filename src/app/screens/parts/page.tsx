// What every screen is made of.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import { ROWS_PER_PAGE } from "../../protocol.ts";
import type { Loaded } from "../live.ts";
import { hrefOf } from "../route.ts";
import { figure, t } from "../words.ts";
import { Button } from "./button.tsx";
import { Icon, type IconName } from "./icon.tsx";
import { ProblemNotice } from "./problem.tsx";

interface HeadProps {
  title: string;
  /** Where the link above the title leads. */
  back?: { href: string; words: string };
  detail?: ComponentChildren;
  children?: ComponentChildren;
}

export const toTasks = (): HeadProps["back"] => ({ href: hrefOf(), words: t("All tasks", "全部任务") });

/** Takes the focus, so that the keyboard and a screen reader begin at the new screen. */
export function PageHead({ title, back, detail, children }: HeadProps): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    scrollTo(0, 0);
    heading.current?.focus({ preventScroll: true });
  }, []);
  useEffect(() => {
    document.title = `${title} · showonce`;
  }, [title]);
  return (
    <div class="page-head">
      <div class="titles">
        {back && (
          <a class="back" href={back.href}>
            <Icon name="back" />
            {back.words}
          </a>
        )}
        <h1 ref={heading} tabIndex={-1}>
          {title}
        </h1>
        {detail && <p class="detail">{detail}</p>}
      </div>
      <div class="actions">{children}</div>
    </div>
  );
}

export function Card({
  title,
  actions,
  children,
}: {
  title?: string;
  actions?: ComponentChildren;
  children: ComponentChildren;
}): JSX.Element {
  const heading = useId();
  return (
    <section class="card" aria-labelledby={title && heading}>
      {title && (
        <div class="card-head">
          <h2 id={heading}>{title}</h2>
          <div class="actions">{actions}</div>
        </div>
      )}
      {children}
    </section>
  );
}

export const Empty = ({
  icon,
  title,
  children,
}: {
  icon: IconName;
  title: string;
  children?: ComponentChildren;
}): JSX.Element => (
  <div class="card empty">
    <Icon name={icon} />
    <h2>{title}</h2>
    {children}
  </div>
);

export const Waiting = ({ children }: { children: ComponentChildren }): JSX.Element => (
  <p class="waiting" role="status">
    <span class="spinner" />
    {children}
  </p>
);

/** Draws what was asked for once it is there, and until then that it is on its way, or why it is not. */
export function Show<Data>({ loaded, children }: { loaded: Loaded<Data>; children(data: Data): ComponentChildren }): JSX.Element {
  if (loaded.data !== undefined) return <>{children(loaded.data)}</>;
  if (loaded.problem) return <ProblemNotice problem={loaded.problem} />;
  return (
    <div class="late">
      <Waiting>{t("Loading…", "正在加载…")}</Waiting>
    </div>
  );
}

export function PageButtons({
  page,
  total,
  onPage,
}: {
  page: number;
  total: number;
  onPage(page: number): void;
}): JSX.Element | null {
  const last = Math.ceil(total / ROWS_PER_PAGE) - 1;
  const range = `${figure(page * ROWS_PER_PAGE + 1)}–${figure(Math.min(total, (page + 1) * ROWS_PER_PAGE))}`;
  const turn = (to: number, words: string): JSX.Element => (
    <Button look="quiet" disabled={to === page || to < 0 || to > last} onPress={() => onPage(to)}>
      {words}
    </Button>
  );
  return last < 1 ? null : (
    <div class="pager">
      <span>{t(`${range} of ${figure(total)}`, `第 ${range} 条，共 ${figure(total)} 条`)}</span>
      {turn(0, t("First", "首页"))}
      {turn(page - 1, t("Previous", "上一页"))}
      {turn(page + 1, t("Next", "下一页"))}
      {turn(last, t("Last", "末页"))}
    </div>
  );
}
