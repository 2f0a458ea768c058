/**
 * The System module, which Studio Pro supplies and no app stores: the members of Mendix 7 to 11 together.
 * An entity is `Name`, or `Name < Generalization`; an attribute is a string unless a type follows its colon.
 */
export const PERSISTABLE_ENTITIES: Record<string, string> = {
  User: 'Name Password:HashedString LastLogin:DateTime Blocked:Boolean BlockedSince:DateTime Active:Boolean FailedLogins:Integer WebServiceUser:Boolean IsAnonymous:Boolean',
  UserRole: 'ModelGUID Name Description',
  Session: 'SessionId CSRFToken LastActive:DateTime',
  Language: 'Code Description',
  TimeZone: 'Code Description RawOffset:Integer',
  TokenInformation: 'Token:HashedString ExpiryDate:DateTime UserAgent',
  FileDocument: 'FileID:AutoNumber Name DeleteAfterDownload:Boolean Contents:Binary HasContents:Boolean Size:Long',
  'Image < FileDocument': 'PublicThumbnailPath EnableCaching:Boolean',
  'SynchronizationErrorFile < FileDocument': '',
  SynchronizationError: 'Reason ObjectId ObjectType ObjectContent',
  ScheduledEventInformation: 'Name Description StartTime:DateTime EndTime:DateTime Status:EventStatus',
  XASInstance: 'XASId LastUpdate:DateTime AllowedNumberOfConcurrentUsers:Integer PartnerName CustomerName',
  QueuedTask:
    'Sequence:AutoNumber Status:QueueTaskStatus QueueId QueueName MicroflowName UserActionName Arguments Created:DateTime StartAt:DateTime Started:DateTime',
  ProcessedQueueTask:
    'Sequence:Long Status:QueueTaskStatus QueueId QueueName MicroflowName UserActionName Arguments Created:DateTime Started:DateTime Finished:DateTime Duration:Long ErrorMessage',
  Workflow:
    'Name Description StartTime:DateTime EndTime:DateTime DueDate:DateTime CanBeRestarted:Boolean CanBeContinued:Boolean CanApplyJumpTo:Boolean State:WorkflowState Reason',
  WorkflowDefinition: 'Name Title IsObsolete:Boolean IsLocked:Boolean',
  WorkflowUserTaskDefinition: 'Name IsObsolete:Boolean',
  WorkflowUserTask:
    'Name Description StartTime:DateTime DueDate:DateTime EndTime:DateTime Outcome State:WorkflowUserTaskState CompletionType:WorkflowUserTaskCompletionType',
  WorkflowUserTaskOutcome: 'Outcome Time:DateTime',
  WorkflowEndedUserTask:
    'Name Description StartTime:DateTime DueDate:DateTime EndTime:DateTime Outcome State:WorkflowUserTaskState CompletionType:WorkflowUserTaskCompletionType UserTaskKey',
  WorkflowEndedUserTaskOutcome: 'Outcome Time:DateTime',
  WorkflowGroup: 'Name Description',
  UserReportInfo: 'UserType:UserType',
};

export const TRANSIENT_ENTITIES: Record<string, string> = {
  Error: 'ErrorType Message Stacktrace',
  'SoapFault < Error': 'Code Reason Node Role Detail',
  HttpMessage: 'HttpVersion Content',
  'HttpRequest < HttpMessage': 'Uri',
  'HttpResponse < HttpMessage': 'StatusCode:Integer ReasonPhrase',
  HttpHeader: 'Key Value',
  Paging: 'PageNumber:Long IsSortable:Boolean SortAttribute SortAscending:Boolean HasMoreData:Boolean',
  ConsumedODataConfiguration: 'ServiceUrl ProxyHost ProxyPort:Integer ProxyUsername ProxyPassword',
  ODataResponse: 'Count:Long',
  WorkflowEvent: 'EventTime:DateTime EventType:WorkflowEventType',
  WorkflowRecord:
    'WorkflowKey Name Description State:WorkflowState StartTime:DateTime DueDate:DateTime EndTime:DateTime Reason',
  WorkflowActivityRecord:
    'ModelGUID ActivityKey Caption ActivityType:WorkflowActivityType State:WorkflowActivityExecutionState StartTime:DateTime EndTime:DateTime Outcome MicroflowName TaskName TaskDescription TaskDueDate:DateTime TaskCompletionType:WorkflowUserTaskCompletionType TaskRequiredUsers:Integer TaskKey Reason',
  WorkflowJumpToDetails: 'Error',
  WorkflowCurrentActivity: 'Action:WorkflowCurrentActivityAction',
  WorkflowActivityDetails:
    'ActivityId ActivityCaption ActivityType:WorkflowActivityType ExistsInCurrentVersion:Boolean',
};

/** `From Name To`, with `*` after a reference set. */
export const ASSOCIATIONS = [
  'User UserRoles UserRole *',
  'User User_Language Language',
  'User User_TimeZone TimeZone',
  'UserRole grantableRoles UserRole *',
  'Session Session_User User',
  'TokenInformation TokenInformation_User User',
  'UserReportInfo UserReportInfo_User User',
  'HttpHeader HttpHeaders HttpMessage',
  'ScheduledEventInformation ScheduledEventInformation_XASInstance XASInstance',
  'SynchronizationErrorFile SynchronizationErrorFile_SynchronizationError SynchronizationError',
  'Workflow Workflow_WorkflowDefinition WorkflowDefinition',
  'Workflow Workflow_ParentWorkflow Workflow',
  'WorkflowUserTaskDefinition WorkflowUserTaskDefinition_WorkflowDefinition WorkflowDefinition',
  ...['WorkflowUserTask', 'WorkflowEndedUserTask'].flatMap((task) => [
    `${task} ${task}_Assignees User *`,
    `${task} ${task}_TargetUsers User *`,
    `${task} ${task}_TargetGroups WorkflowGroup *`,
    `${task} ${task}_Workflow Workflow`,
    `${task} ${task}_WorkflowUserTaskDefinition WorkflowUserTaskDefinition`,
    `${task}Outcome ${task}Outcome_User User`,
    `${task}Outcome ${task}Outcome_${task} ${task}`,
  ]),
  'WorkflowGroup WorkflowGroup_User User *',
  'WorkflowEvent WorkflowEvent_Initiator User',
  'WorkflowRecord WorkflowRecord_Workflow Workflow',
  'WorkflowRecord WorkflowRecord_WorkflowDefinition WorkflowDefinition',
  'WorkflowActivityRecord WorkflowActivityRecord_Actor User',
  'WorkflowActivityRecord WorkflowActivityRecord_SubWorkflow WorkflowRecord',
  'WorkflowJumpToDetails WorkflowJumpToDetails_Workflow Workflow',
  'WorkflowJumpToDetails WorkflowJumpToDetails_CurrentActivities WorkflowCurrentActivity *',
  'WorkflowCurrentActivity WorkflowCurrentActivity_ActivityDetails WorkflowActivityDetails',
  'WorkflowCurrentActivity WorkflowCurrentActivity_ApplicableTargets WorkflowActivityDetails *',
  'WorkflowCurrentActivity WorkflowCurrentActivity_JumpToTarget WorkflowActivityDetails',
];

export const ENUMERATIONS: Record<string, string> = {
  UserType: 'Internal External',
  DeviceType: 'Phone Tablet Desktop',
  EventStatus: 'Running Completed Error Stopped',
  QueueTaskStatus: 'Idle Running Completed Failed Retrying Aborted Incompatible',
  WorkflowState: 'InProgress Paused Completed Aborted Incompatible Failed',
  WorkflowUserTaskState: 'Created InProgress Completed Paused Aborted Failed',
  WorkflowUserTaskCompletionType: 'Single Veto Consensus Majority Threshold Microflow',
  WorkflowActivityExecutionState: 'Created InProgress Completed Paused Aborted Failed',
  WorkflowCurrentActivityAction: 'DoNothing JumpTo',
  WorkflowActivityType:
    'Start End ExclusiveSplit ParallelSplit ParallelSplitBranchStopper ParallelSplitMerge UserTask CallMicroflow CallWorkflow JumpTo MultiInputUserTask WaitForNotification WaitForTimer',
  WorkflowEventType:
    'WorkflowCompleted WorkflowInitiated WorkflowRestarted WorkflowFailed WorkflowAborted WorkflowPaused WorkflowUnpaused WorkflowRetried UserTaskStarted UserTaskEnded',
};
