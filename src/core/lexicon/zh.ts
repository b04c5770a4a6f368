import { NO_WORDS } from "./regex.ts";
import type { Vocabulary, WordPatterns } from "./vocabulary.ts";

const MONTH_NUMERALS = "一 二 三 四 五 六 七 八 九 十 十一 十二".split(" ");

const words: WordPatterns = {
  // Messages, on a page or in an answer
  success: /(?<![不未没沒无無])成功|已(保存|儲存|存檔|提交|送出|完成|删除|刪除|更新)/,
  refusal:
    /失[败敗]|错误|錯誤|出[错錯]|[异異]常|不能|不足|不存在|不正[确確]|不允[许許]|[无無][权權]|[无無]法|有[误誤]|[不未]成功|必填|[拒][绝絕]了?(您|你|访问|訪問|存取)/,
  done: /(?<!被)已[经經]?(驳回|駁回|退回|拒[绝絕]|通[过過]|批准|核准|审[批核]|審[批核]|[转轉]|[发發][送布佈]|受理|取消|作[废廢]|撤[销銷回]|[创創]建|新增|添加|[记記][录錄]|登[记記])|部分/,
  noneFailed:
    /(失[败敗]|错误|錯誤|[异異]常)[数數]?\s*[:：]?\s*0(?![\d.])|(?<![\d.])0\s*[条條个個笔筆项項行]?\s*(失[败敗]|错误|錯誤)/,
  noneSucceeded: /成功[^\d，,；;。]{0,4}(?<![\d.])0\s*[条條个個笔筆项項行]|(?<![\d.])0\s*[条條个個笔筆项項行]\s*成功/,
  reading:
    /查[询詢]|搜[索尋]|[检檢]索|加载|載入|刷新|获取|獲取|[读讀]取|登[录陆錄入]|[导匯][出]|下[载載]|复制|複製|[校][验驗]|[验驗][证證]|切[换換]/,
  serverFault:
    /(系[统統]|服[务務]器?|伺服器|内部|內部|未知|[网網][络絡路])(繁忙|忙碌|[异異]常|错误|錯誤|出[错錯]|故障)|(请求|請求|处理|處理|调用|[连連]接|操作|[响響][应應])(超[时時]|逾時)/,
  valueMissing: /不能[为為]空|必填|^[请請]([输輸]入|[选選][择擇]|填[写寫])/,
  sessionOver:
    /(登[录陆錄入]|[会會][话話]|工作階段|令牌|token).{0,6}([过過]期|失效|超[时時]|逾時)|未登[录陆錄入]|[请請](先|重新)登[录陆錄入]/i,
  loading: /加载中|正在加载|載入中/,

  // Buttons and links
  signIn: /登\s*[录陆入錄陸]/,
  notSignIn: /退出|日志|记录|历史/,
  signOut: /^(安全)?(退出|注[销銷]|登出)(登[录陆入錄]|系[统統])?$/,
  sendButton: /^(提交|送出|[确確][定认認]|是)$/,
  writeButton:
    /^(批量|批次|立即|[确確][认認定]|[审審][批核])?(保存|儲存|存檔|提交|送出|[确確][定认認]|通過|核准|刪除|駁回|拒絕|發[布佈送]|作廢|同意|通过|批准|删除|移除|驳回|拒绝|退回|发布|发送|撤[回销]|作废|支付|付款|下单|[启禁停]用|归档|签收|更新|是)(?![^并且和及]*(记录|列表|管理|时间|日期|人|状态)$)/,
  openerButton: /^(审批|审核|審[批核]|办理|辦理|处理|處理|編輯|匯入|上傳|新增|新建|添加|编辑|修改|导入|上传)$/,
  readButton:
    /查询|查詢|搜尋|檢視|篩選|詳情|匯出|下載|重新整理|搜索|查找|检索|查看|筛选|过滤|重置|刷新|详情|导出|下载|[上下]一?页/,
  minorButton: /^(复制|複製|更多|展[开開]|收起|全文|分享|收藏|打印|列印|[预預][览覽]|取消|[关關][注闭閉]|[显顯]示|[隐隱]藏)$/,
  confirmButton: /^([确確][定认認]|是)/,
  dismissButton: /^([确確][定认認]|关闭|關閉|好的?|我?知道了)$/,
  noticeButton:
    /^(关闭|關閉|我?(知道|了解|明白)[了啦]|我?已[阅閱][读讀]|跳[过過]|忽略|不再(提示|提醒|[显顯]示)|(稍[后後]|以[后後]|下次)(再[说說]|提醒))$/,
  consent: /使用\s*cookie/i,
  applyButton: /^[确確][定认認]$/,
  timeSpan: /\d+(秒|分[钟鐘]?|小[时時])/,
  addButton: /[添增追]\s*加|新\s*增|加\s*入|插\s*入|加一?行|清\s*[空除]/,
  negation: /[不非未无否勿反]|取消|撤/,
  yes: /^是$/,

  // Fields
  placeholderPrompt: /^请(输入|选择|填写)/,
  sampleValue: /^(例如|如[:：]|示例|[请請](输入|輸入|选择|選擇|填写)(内容)?$|[选必]填$)/,
  mustBeFilled: /必[填选選]/,
  newLineButton: /[添增追]\s*加|新\s*[增建]|加\s*入|插\s*入|[加增]一?行/,
  stateCaption: /[状狀][态態]|[进進]度|[阶階]段|[结結]果/,
  copula: /[为為是]/,
  clearMark: /^[[(<【]清[空除][\])>】]$/,
  requiredNote: /\s*[(（][必选選]填[)）]$/,
  connector: /^[至到]$/,
  password: /密[码碼]|口令/,
  oneTimeCode: /验证码|驗證碼|校验码|动态(口令|密码|码)|短信码|yzm/i,
  newPassword: /新|确认/,

  // Around a record's key
  noSuchRecord: /查[无無]|[未没沒]有?[找查搜][询詢索]?到|[找查搜]不到|不存在|[无無](匹配|结果|結果)/,
  afterName: /[的吗嗎已等]|先生|女士|同志|同[学學]|老[师師]|提交|[发發]起|申[请請]|[请請]假|[报報][销銷]|[于於]\d/,
  beforeName:
    /[给給为為由对對是与與将將把]|[删刪]除|移除|通[过過]|同意|批准|[驳駁]回|退回|[审審][批核]|[办辦]理|[编編][辑輯]|修改|[关關][于於]|[来來]自|[员員]工|[用客][户戶]/,
  insideName: NO_WORDS,
  sumsCaption: /[合总總小共][计計]|[总總余餘][额額价價]/,
  possessive: /的/,

  // Column headers
  keyHeader: /(单|编|工|学|账|帐|卡|证|票|件|同|水|单据|订单|批)号|编码|代码|用户名|邮箱/,
  nameHeader: /名称|标题|姓名|主题/,
  notKeyHeader: /^(序号|行号|排序|操作)$|状态|金额|数量|日期|时间/,
  rowNumberHeader: /^([序行项項][号號次]?)$/,
  notDetailHeader: /操作|状态|结果/,
  codeHeader: /(?<!序)号码?$|[编代条]码|电话|手机|传真|邮编|版本/,
  actionsHeader: /^(操作|相关操作|管理)$/,
  endNote: /[没沒无無]有?更多|到底[了啦]|已(全部加载|加载全部)/,
  weekdayHeaders: /^((周|星期)?[日一二三四五六] ?){7}$/,

  // Rows of sums
  sums: /[合总總小共][计計]|汇总|总和/,
  nameLikeSums: /^汇总$/,
  sumsWord: /[合总總小共累]\s*[计計]|汇\s*总|总\s*和|平\s*均/,
  sumsScope: /本页|当前页|全部/,
  sheetSums: /^[合总]计:?$/,
  subtotal: /^小计:?$/,
  templateSums: /^\s*[合总小共]\s*计/,

  // Pagers
  nextPage: /^[下后](一?[页頁]|\d+条)$/,
  previousPage: /^[上前](一?[页頁]|\d+条)$/,
  firstPage: /^(首[页頁]|第一页)$/,
  lastPage: /^([末尾][页頁]|最后一?页)$/,
  loadMore: /^((点击)?(加载|查看|显示|展开)更多.{0,4}|更多)$/,
  onwardLink: /^(?:下一|后一|更早|更多)/,
  showAll: /^(点击)?(展开|查看|显示|加载)(全部|所有|其余|剩余).{0,10}$/,
  pageChoice: /[页頁]/,
  placeholder: /^(?:(?:数据)?(?:正在)?(?:加载|載入|载入)中?(?:\.{3}|…+)|加载中)$/,
  noRows: /(?:暂无|没有|无)(?:更多|相关|找到|符合条件的)*(?:数据|记录|结果|内容)/,
  serverTrouble: /繁忙|稍[后候]再?重?试|请重试|频繁|(?:系统|服务器?|网络)(?:异常|错误|超时)|(?:加载|查询|请求)(?:失败|超时)|出错/,
  bareNext: NO_WORDS,
  bareMore: NO_WORDS,
  homePage: /^首页$/,
  pagerLabel: /分页/,
  inPagerControl: /页/,
  pagingOrLoading: /页|加载/,
  pagerRow: /[上下]一?页|共\s*\d+\s*[条页]/,
  perPage: /每页|\/ ?页/,

  // Counts of rows and pages, in lower case. counts.ts builds sentences of them.
  countCaption: /[共总页条]/,
  notATotal: /(?:约|超过) ?\d+|已选\D*\d+ ?[条项行]|\d+ ?条(?:未读|新消息|新通知)/,
  moreRows: /(?:还有|另有|其余|剩余) ?\d+ ?[条项行笔]/,
  cutShort: /(?:仅|只|最多)能?(?:显示|展示|列出|返回)了?(?:前|最近|最新)?的? ?(\d+)|(?:显示|展示)前 ?(\d+)/,
  showing: /显示|展示|[条项行]/,
  partOf: /[条项行]?[,/ ]*共/,
  notACount: /第 ?\d+ ?[步页]|\d+ ?(?:毫?秒|分钟|小时|[天年月日元页])|每页\D{0,3}\d+|\d+ ?条 ?\/ ?页/,
  rangeTo: /[至到]/,
  rangeUnit: NO_WORDS,
  outOf: NO_WORDS,
  rangeOfPages: NO_WORDS,
  totalLabel: /总(?:记录|条|行)数?|记录总?数/,
  pagerTotalLabel: /总数|共/,
  pageUnit: /页/,
  notARowNoun: /条|.*[页转]/,
  beforePageNumber: /页次|页码|第/,
  afterPageNumber: /页/,
  beforePageCount: /共/,
  afterPageCount: /页/,
  goToPage: /[到至]第 ?\d+/,

  // Dates and amounts
  yearMark: /年/,
  monthMark: /月/,
  dayMark: /日/,
  typedDayMark: /[日号]/,
  halfOfDay: /[上下]午/,
  afternoon: /下午/,
  unclearMorning: /上午/,
  typedDateTo: /[至到]/,
  shownDateTo: /[至到]/,
  today: /今/,
  forward: /下[一个]/,
  back: /上[一个]/,
  year: /年/,
  currencyUnit: /元/,
};

export const zh: Vocabulary = {
  words,
  sentences: {
    total: /(?:共|总计|找到)[有计]?:? ?(\d+) ?(?:[条项行笔篇]|个?(?:记录|结果))(?! ?\/|选|已选)/,
    countedRows: NO_WORDS,
    pagerTotal: /(\d+) ?条记录/,
    firstRow: /(?:显示第?|第) ?(\d+) ?(?:[-–~至到]) ?第? ?\d/,
    page: /第 ?(\d+) ?(?:页|共)/,
  },
  confirmations: ["确定", "确认"],
  passwordHeaders: ["密码", "口令", "登录密码"],
  relativeDates: {
    today: "今天",
    yesterday: "昨天",
    tomorrow: "明天",
    "this-week": "本周",
    "last-week": "上周",
    "this-month": "本月",
    "last-month": "上月",
    "this-quarter": "本季度",
    "last-quarter": "上季度",
    "this-year": "今年",
    "last-year": "去年",
  },
  dateShapes: [/^(?<year>\d{4})(?<a>年)(?<month>\d\d?)(?<b>月)(?<day>\d\d?)(?<end>日)/],
  months: [],
  weekdays: ["日天", ..."一二三四五六"].map((day) => new RegExp(`(?:星期|周|礼拜)[${day}]`)),
  monthIn(heading: string): number {
    const withoutYear = heading.replace(/\d{4}/, " ");
    const month = /(\d{1,2}|[一二三四五六七八九十]+)\s*月/.exec(withoutYear)?.[1] ?? "";
    return Number(month) || MONTH_NUMERALS.indexOf(month) + 1;
  },
  scales: { 万: 4, 亿: 8, 万亿: 12 },
};
