import type { Element } from '../../../model/elements.ts';
import type {
  Amount,
  BoundaryEvent,
  UserTask,
  VoteRule,
  WorkflowAction,
  WorkflowActivity,
  WorkflowOutcome,
} from '../../../model/services/workflows.ts';
import { after, commas, comment, indent, present, quoted, section, type Wording, words } from '../phrases.ts';
import { unknownText } from '../unknown.ts';
import { callText, expressionText, rolesText, templateText } from '../values.ts';

export function workflowText(document: Element<'workflow'>, wording: Wording): string[] {
  const workflow = wording.app.contentOf(document);
  const lines = present([
    after('title:', quoted(workflow.title)),
    after('name:', templateText(workflow.instanceName, wording)),
    after('description:', templateText(workflow.description, wording)),
    after('due:', expressionText(workflow.dueDate)),
    after('admin page:', workflow.adminPage),
    after('instances:', workflow.instanceEntity),
    rolesText(workflow.roles),
    ...workflow.handlers.flatMap(({ events, microflow, documentation }) => [
      ...comment(documentation),
      `on ${commas(...events) || 'no event'}: ${microflow || '(nothing)'}`,
    ]),
    ...workflow.annotations.flatMap(comment),
    ...pathLines(workflow.activities, wording),
    ...section('not connected', pathLines(workflow.detached, wording)),
    ...workflow.subprocesses.flatMap((each) =>
      labelled(each, `event subprocess ${each.name}`, pathLines(each.activities, wording)),
    ),
  ]);
  numberActivities(lines, wording);
  const { name, entity } = workflow.context;
  return [`workflow ${document.qualifiedName}($${name}: ${entity})`, ...indent(lines)];
}

/** Activities are worded in the order of their lines, so one pass finds each. */
function numberActivities(lines: string[], { worded }: Wording): void {
  const pending = worded.filter(({ heading }) => heading).reverse();
  for (const [index, line] of lines.entries()) {
    const next = pending.at(-1);
    if (!next?.heading || !line.trimStart().startsWith(next.heading)) continue;
    // Lines count from 1, and the workflow's heading comes before these.
    next.line = index + 2;
    pending.pop();
  }
}

/** A line with its annotation above it, its caption beside it, and more lines below. */
function labelled(labels: { caption: string; annotation: string }, line: string, inner: string[]): string[] {
  const caption = labels.caption.replace(/\s+/g, ' ');
  return [...comment(labels.annotation), words(line, after('  //', caption)), ...indent(inner)];
}

function pathLines(activities: WorkflowActivity[], wording: Wording): string[] {
  return activities.flatMap((activity) => {
    const { id, name, action } = activity;
    const heading = words(name && `${name}:`, actionText(action, wording));
    wording.worded.push({ sort: 'activity', id, generic: action.kind === 'unknown', heading });
    return labelled(activity, heading, [
      ...(action.kind === 'user task' ? userTaskLines(action, wording) : []),
      ...activity.outcomes.flatMap((outcome, index) => outcomeLines(outcome, index, wording)),
      ...activity.boundaryEvents.flatMap((event) =>
        labelled(event, `on ${triggerText(event.trigger, wording)}`, pathLines(event.activities, wording)),
      ),
    ]);
  });
}

function actionText(action: WorkflowAction, wording: Wording): string {
  switch (action.kind) {
    case 'start on notification':
      return commas(action.kind, action.interrupting && 'interrupting');
    case 'call microflow':
      return `call ${callText(action.call, wording)}`;
    case 'agent task':
      return `agent task ${callText(action.call, wording)}`;
    case 'call workflow':
      return words('call workflow', callText(action.call, wording), !action.waits && 'without waiting');
    case 'decision':
      return `switch ${expressionText(action.expression)}`;
    case 'parallel split':
      return 'in parallel';
    case 'jump':
      return `goto ${action.target}`;
    case 'wait for timer':
      return `wait until ${expressionText(action.until)}`;
    case 'user task':
      return action.vote ? 'multi-user task' : 'user task';
    case 'unknown':
      return unknownText(action, wording);
    default:
      return action.kind;
  }
}

function outcomeLines(
  { kind, value, caption, activities }: WorkflowOutcome,
  index: number,
  wording: Wording,
): string[] {
  const path = pathLines(activities, wording);
  if (kind === 'only') return path;
  const heading = kind === 'parallel' ? `path ${index + 1}` : words('outcome', value || '(empty)', quoted(caption));
  return [heading, ...indent(path)];
}

function triggerText(trigger: BoundaryEvent['trigger'], wording: Wording): string {
  if (trigger.kind === 'unknown') return unknownText(trigger, wording);
  const { at, interrupting, repeat } = trigger;
  return commas(
    `timer at ${expressionText(at)}`,
    interrupting && 'interrupting',
    repeat && `then every ${repeat.every} ${repeat.unit}(s), at most ${repeat.atMost} time(s)`,
  );
}

function userTaskLines(task: UserTask, wording: Wording): string[] {
  const { targets, vote } = task;
  return present([
    after('name:', templateText(task.taskName, wording)),
    after('description:', templateText(task.description, wording)),
    after('page:', task.page),
    after('entity:', task.taskEntity),
    rolesText(task.roles),
    targets && `${targets.of}: ${targets.microflow || expressionText(targets.xpath) || 'all'}`,
    task.assignsSingleUser && 'assigned at once to a single user',
    after('due:', expressionText(task.dueDate)),
    after('on created:', task.onCreated),
    vote && `participants: ${vote.participants ? amountText(vote.participants) : 'all'}`,
    vote?.rule && `decided by ${ruleText(vote.rule, wording)}`,
    vote?.awaitsAll && 'waits for all participants',
  ]);
}

const amountText = ({ value, isPercentage }: Amount): string => `${value}${isPercentage ? '%' : ''}`;

function ruleText(rule: VoteRule, wording: Wording): string {
  switch (rule.kind) {
    case 'consensus':
      return commas('consensus', after('else', rule.fallback));
    case 'majority':
      return commas(rule.absolute ? 'absolute majority' : 'relative majority', after('else', rule.fallback));
    case 'threshold':
      return commas(`a threshold of ${amountText(rule.threshold)}`, after('else', rule.fallback));
    case 'veto':
      return words('veto', after('with', rule.outcome));
    case 'microflow':
      return rule.microflow || '(nothing)';
    default:
      return unknownText(rule, wording);
  }
}
