import type { SiteContent } from "../site.ts";

const TOPICS = [
  "老旧小区加装电梯",
  "国产大飞机",
  "乡村图书馆",
  "电动自行车换电",
  "中小学课间十五分钟",
  "南极科考站",
  "预制菜",
  "城市骑行道",
  "古籍数字化",
];
const ANGLES = ["会带来哪些变化？", "难在哪里？", "普通人该怎么看？", "为什么引起讨论？", "有哪些值得借鉴的做法？"];
/** Text that a careless reader takes for a heat figure or a button, or a careless writer for markup or a formula. */
const AWKWARD_TITLES = [
  '网页里的 <b> & "引号" 该怎么写？',
  "=1+1 在表格里为什么变成了 2？",
  "有 500 万热度 的话题值得 分享 吗？🔥",
];

interface Item {
  rank: number;
  title: string;
  /** In 万; absent while the site is still counting. */
  heat?: string;
}

function itemsFor(seed: number): Item[] {
  const draw = (what: string, limit: number): number => Bun.hash.murmur32v3(`${seed} ${what}`) % limit;
  return Array.from({ length: draw("length", 2) ? 30 : 50 }, (_, index) => {
    const rank = index + 1;
    const ordinary = `${2000 + draw(`year ${rank}`, 27)} 年以来，${TOPICS[draw(`topic ${rank}`, TOPICS.length)]}${ANGLES[draw(`angle ${rank}`, ANGLES.length)]}`;
    const figure = `${Math.floor(1800 / rank) + draw(`heat ${rank}`, 30)}${rank % 8 === 0 ? `.${1 + draw(`tenth ${rank}`, 9)}` : ""}`;
    return {
      rank,
      title: (rank % 6 === 0 && AWKWARD_TITLES[rank / 6 - 1]) || ordinary,
      heat: rank % 17 === 0 ? undefined : figure,
    };
  });
}

const itemHtml = ({ rank, title, heat }: Item): string => `<section class="HotItem">
  <div class="HotItem-index"><div class="HotItem-rank">${rank}</div>${rank % 7 === 3 ? '<div class="HotItem-label">新</div>' : ""}</div>
  <div class="HotItem-content">
    <h2 class="HotItem-title">${Bun.escapeHTML(title)}</h2>
    ${rank % 3 === 1 ? `<p class="HotItem-excerpt">已有 ${rank + 40} 万人浏览了这个问题。</p>` : ""}
    <div class="HotItem-metrics">${heat ? `${heat} 万热度` : "热度累计中"}<span>${rank === 2 ? "<style>.ShareMenu{top:0}</style>" : ""}<button>分享</button></span></div>
  </div>
</section>`;

// As on the real site, the rows come after the page, so a reader that does not wait finds none.
const PAGE = `<!doctype html><html lang="zh-CN"><meta charset="utf-8"><title>热榜（本地替身）</title>
<style>.HotItem{display:flex;gap:1em;margin:1em}h2{margin:0;font-size:1.1em}button{margin-left:2em}</style>
<main>加载中…</main>
<script>fetch("/api/hot").then(async (response) => (document.querySelector("main").innerHTML = await response.text()))</script>`;

/** A stand-in with the markup of Zhihu's hot list. Every row is made up from the seed. */
export function zhihuHotlistSite(seed: number): SiteContent {
  const items = itemsFor(seed);
  const pages = new Map([
    ["/hot", PAGE],
    ["/api/hot", `<div class="HotList-list">${items.map(itemHtml).join("")}</div>`],
  ]);
  return {
    rows: items.map(({ rank, title, heat }) => [rank, title, heat ? `${heat}万` : "热度累计中"]),
    answer: (path) =>
      pages.has(path) ? new Response(pages.get(path), { headers: { "content-type": "text/html; charset=utf-8" } }) : undefined,
  };
}
