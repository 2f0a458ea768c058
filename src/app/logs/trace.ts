// The frames of one entry of a log, apart from its messages.

export interface FlowFrame {
  kind: 'flow';
  flow: string;
  /** The runtime's name for the kind of activity; empty where it gives none. */
  type: string;
  caption: string;
  /** Set for a step inside a loop, whose body the runtime runs as `Flow.nested.ID`. */
  loopId?: string;
}

export interface JavaFrame {
  kind: 'java';
  /** The path that its class has below `javasource`. */
  path: string;
  line: number;
}

export interface ScriptFrame {
  kind: 'script';
  function: string;
  /** Set if the browser names a file of the app's own. */
  path?: string;
  line?: number;
}

export type TraceFrame = FlowFrame | JavaFrame | ScriptFrame;

export interface Trace {
  /** In their order, each once: a chain of causes and a recursion repeat theirs. */
  frames: TraceFrame[];
  /** All other lines. */
  messages: string;
}

// Bounded: each repeat has a limit.
const FLOW_FRAME =
  /^at (\w{1,200}\.\w{1,200})((?:\.nested\.[\w-]{1,40}){0,20})(?: \[\d{1,9} of \d{1,9}\])? \((\w{0,40}) ?: ?'/;
/** What is left of a flow's frame that was cut off before its caption, or whose quotes were changed. */
// Bounded: each repeat has a limit.
const DAMAGED_FRAME =
  /^at (\w{1,200}\.\w{1,200}(?:\.nested\.[\w-]{1,40}){0,20})(?: \[\d{1,9} of \d{1,9}\])? \(([A-Z]\w{0,40})?(?: :|$)/;
const JAVA_FRAME = /^at (?:[\w.@-]{0,100}\/){0,2}([\w.$<>]{1,400})\(([\w$]{1,200}\.(?:java|scala)) ?: ?(\d{1,7})\)/;
const SCRIPT_FRAME = /^at (?:async )?(?:\w{1,100}\.)?(\w{1,200}) \(|^(\w{1,200})@\S/;
// Bounded: each repeat has a limit.
const SCRIPT_FILE = /(javascriptsource\/[\w/-]{1,300}\.js)(?:\?\w{0,40})?:(\d{1,7})/;
const OTHER_FRAME =
  /^at \S+(?: ?\(|$)|^at (async|new) |^\.\.\. \d+ (more|common)|^(Advanced stacktrace|Nanoflow stack):?$/;
// Bounded: each repeat has a limit.
const NANOFLOW_FRAME = /"([^"\n]{0,300})" in nanoflow "(\w{1,200}\.\w{1,200})"/g;
/** In the list of running requests, in the warning about a slow one, and at log level Trace. */
// Bounded: each repeat has a limit.
const RUNNING_ACTIVITY =
  /(?:"name": ?"([\w.-]{1,400})",\s{0,40}(?:"type": ?"\w{1,20}",\s{0,40})?)?"current_activity": ?(\{(?:"(?:[^"\\]|\\.){0,500}"|[\s:,]){0,200}\})(?:,\s{0,40}"name": ?"([\w.-]{1,400})")?/g;
const MOST_CAPTION_LINES = 8;

export function readTrace(lines: string[]): Trace {
  const frames: TraceFrame[] = [];
  const messages: string[] = [];
  for (let at = 0; at < lines.length; at++) {
    const line = (lines[at] ?? '').trim();
    const flow = line.match(FLOW_FRAME);
    if (flow) {
      const caption = captionLines(line.slice(flow[0].length), lines.slice(at + 1, at + MOST_CAPTION_LINES));
      frames.push(flowFrame(`${flow[1]}${flow[2]}`, flow[3] ?? '', withoutClosing(caption.join('\n'))));
      at += caption.length - 1;
      continue;
    }
    const other = javaFrame(line) ?? scriptFrame(line) ?? damagedFrame(line);
    if (other) frames.push(other);
    else if (line.includes('" in nanoflow "')) {
      for (const [, caption = '', name = ''] of line.matchAll(NANOFLOW_FRAME))
        frames.push(flowFrame(name, '', caption));
      messages.push(line.replace(NANOFLOW_FRAME, ''));
    } else if (!OTHER_FRAME.test(line)) messages.push(lines[at] ?? '');
  }
  const text = messages.filter((line) => line.trim() !== '').join('\n');
  const distinct = new Map([...frames, ...runningActivities(text)].map((frame) => [JSON.stringify(frame), frame]));
  return { frames: [...distinct.values()], messages: text };
}

/** A caption may have line breaks of its own. */
function captionLines(first: string, following: string[]): string[] {
  if (first.includes("')")) return [first];
  const last = following.findIndex((line) => line.includes("')") || /^\s*at /.test(line));
  return last < 0 || /^\s*at /.test(following[last] ?? '') ? [first] : [first, ...following.slice(0, last + 1)];
}

/** A caption without its closing was cut off. */
function withoutClosing(caption: string): string {
  const end = caption.lastIndexOf("')");
  return end < 0 ? `${caption}...` : caption.slice(0, end);
}

function flowFrame(name: string, type: string, caption: string): FlowFrame {
  const [flow = '', ...loops] = name.split('.nested.');
  return { kind: 'flow', flow, type, caption, loopId: loops.at(-1) };
}

function damagedFrame(line: string): FlowFrame | undefined {
  const [, name, type = ''] = line.match(DAMAGED_FRAME) ?? [];
  return name ? flowFrame(name, type, '...') : undefined;
}

function javaFrame(line: string): JavaFrame | undefined {
  const [, method, file, number] = line.match(JAVA_FRAME) ?? [];
  if (!method || !file) return undefined;
  return { kind: 'java', path: [...method.split('.').slice(0, -2), file].join('/'), line: Number(number) };
}

function scriptFrame(line: string): ScriptFrame | undefined {
  if (!/\.m?js\b|\.bundle\b/.test(line)) return undefined;
  const [, inChrome, inFirefox] = line.match(SCRIPT_FRAME) ?? [];
  const [, path, number] = line.startsWith('at ') || inFirefox ? (line.match(SCRIPT_FILE) ?? []) : [];
  const name = inChrome ?? inFirefox;
  if (!name && !path) return undefined;
  return { kind: 'script', function: name ?? '', path, line: path ? Number(number) : undefined };
}

function runningActivities(text: string): FlowFrame[] {
  if (!text.includes('"current_activity"')) return [];
  return [...text.matchAll(RUNNING_ACTIVITY)].flatMap(([, before, activity = '', after]) => {
    const name = before ?? after;
    try {
      const { type = '', caption = '' } = JSON.parse(activity);
      return name ? [flowFrame(name, String(type), String(caption))] : [];
    } catch {
      return [];
    }
  });
}
