/**
 * The System module of Mendix 7 to 11, which Studio Pro supplies and no app stores.
 *
 * `@9.6` after a name says that it came in Mendix 9.6, and `@9.0-9.6` that it came in 9.0 and was gone in 9.6. The versions
 * are from release notes, the metamodel, and the proxies that public apps of a known version have generated. Where those
 * leave a range, its start is taken: a name that exists must never be called missing.
 *
 * An entity is `Name`, or `Name < Generalization`. An attribute is a string unless a type follows its colon, and `+owner`
 * is a system member.
 */
const ALL_SYSTEM_MEMBERS = '+createdDate +changedDate +owner +changedBy';
const TASK = `Status:QueueTaskStatus QueueId QueueName ContextType:ContextType@9.4 ContextData@9.4 MicroflowName UserActionName
  Arguments XASId ThreadId:Long Created:DateTime StartAt:DateTime@9.4 Started:DateTime Retried:Long ScheduledEventName@9.12`;

export const PERSISTABLE_ENTITIES: Record<string, string> = {
  User: `Name Password:HashedString LastLogin:DateTime Blocked:Boolean BlockedSince:DateTime@9.4 Active:Boolean
    FailedLogins:Integer WebServiceUser:Boolean IsAnonymous:Boolean ${ALL_SYSTEM_MEMBERS}`,
  UserRole: 'ModelGUID Name Description',
  UserReportInfo: 'UserType:UserType Hash',
  Session: 'SessionId CSRFToken LastActive:DateTime +createdDate',
  Language: 'Code Description',
  TimeZone: 'Code Description RawOffset:Integer',
  TokenInformation: 'Token:HashedString ExpiryDate:DateTime UserAgent',
  FileDocument: `FileID:AutoNumber Name DeleteAfterDownload:Boolean Contents:Binary HasContents:Boolean Size:Long
    ${ALL_SYSTEM_MEMBERS}`,
  'Image < FileDocument': 'PublicThumbnailPath EnableCaching:Boolean@9.19',
  'SynchronizationErrorFile@7.23 < FileDocument': '',
  'SynchronizationError@7.23': 'Reason ObjectId ObjectType ObjectContent',
  ScheduledEventInformation: 'Name Description StartTime:DateTime EndTime:DateTime Status:EventStatus',
  XASInstance: 'XASId LastUpdate:DateTime AllowedNumberOfConcurrentUsers:Integer PartnerName CustomerName',
  'QueuedTask@9.0': `Sequence:AutoNumber ${TASK} Retry@9.10`,
  'ProcessedQueueTask@9.0': `Sequence:Long ${TASK} Finished:DateTime@9.10 Duration:Long@9.10 ErrorMessage`,
  'TaskQueueToken@9.4': 'QueueName XASId ValidUntil:DateTime',

  'Workflow@9.6': `Name Description StartTime:DateTime EndTime:DateTime DueDate:DateTime CanBeRestarted:Boolean
    CanBeContinued:Boolean CanApplyJumpTo:Boolean@9.19 State:WorkflowState Reason +owner`,
  'WorkflowDefinition@9.0': 'Name Title IsObsolete:Boolean IsLocked:Boolean@9.21',
  'WorkflowUserTaskDefinition@9.6': 'Name IsObsolete:Boolean',
  'WorkflowUserTask@9.6': `Name Description StartTime:DateTime DueDate:DateTime EndTime:DateTime Outcome
    State:WorkflowUserTaskState CompletionType:WorkflowUserTaskCompletionType@9.22 Reason@9.6-9.10`,
  'WorkflowUserTaskOutcome@9.22': 'Outcome Time:DateTime',
  'WorkflowEndedUserTask@11.0': `Name Description StartTime:DateTime DueDate:DateTime EndTime:DateTime Outcome
    State:WorkflowUserTaskState CompletionType:WorkflowUserTaskCompletionType UserTaskKey`,
  'WorkflowEndedUserTaskOutcome@11.0': 'Outcome Time:DateTime',
  'WorkflowGroup@11.2': 'Name Description',

  // The first form of workflows.
  'WorkflowContext@9.0-9.6': ALL_SYSTEM_MEMBERS,
  'WorkflowInstance@9.0-9.6': `WorkflowName WorkflowDescription StartTime:DateTime EndTime:DateTime DueDate:DateTime
    CanBeRestarted:Boolean CanBeContinued:Boolean State:WorkflowState Reason`,
  'WorkflowTaskDefinition@9.0-9.6': 'Name IsObsolete:Boolean',
  'WorkflowTaskInstance@9.0-9.6': 'StartTime:DateTime EndTime:DateTime Outcome State:WorkflowTaskState Reason',
  'WorkflowSystemTask@9.0-9.6 < WorkflowTaskInstance': '',
  'WorkflowUserTask@9.0-9.6 < WorkflowTaskInstance': 'TaskName TaskDescription DueDate:DateTime',

  // The runtime's own, which Studio Pro does not show, but which the database, logs and Java code do.
  'PrivateFileDocument < FileDocument': '',
  'Thumbnail@9.0 < FileDocument': '',
  BackgroundJob: 'JobId:Long StartTime:DateTime EndTime:DateTime Result Successful:Boolean',
  AutoCommitEntry: 'SessionId ObjectId:Long',
  'UnreferencedFile@8.0': 'FileKey State:UnreferencedFileState TransactionId +createdDate',
  'OfflineCreatedGuids@8.0': 'Guid',
  'OfflineSynchronizationHistory@8.0': 'SyncId',
  'ChangeHash@9.0': 'ObjectId:Long Attribute Hash',
  'WorkflowVersion@9.0': 'VersionHash ModelJSON',
  'WorkflowActivity@9.0': `ModelGUID ActivityGUID Caption DetailsJson State:WorkflowActivityState StartTime:DateTime
    EndTime:DateTime ActionTime:DateTime Reason ActivityHash IsDerivedActivity:Boolean Outcome OutcomeModelGUID`,
  'WorkflowActivityUserTaskOutcome@9.22': 'Outcome Time:DateTime',
};

export const TRANSIENT_ENTITIES: Record<string, string> = {
  Error: 'ErrorType Message Stacktrace',
  'SoapFault < Error': 'Code Reason Node Role Detail',
  'HttpMessage@7.7': 'HttpVersion Content',
  'HttpRequest@7.7 < HttpMessage': 'Uri',
  'HttpResponse@7.7 < HttpMessage': 'StatusCode:Integer ReasonPhrase',
  'HttpResponse@7.0-7.7': 'HttpVersion Content StatusCode:Integer ReasonPhrase',
  HttpHeader: 'Key Value',
  'Paging@8.0': 'PageNumber:Long IsSortable:Boolean SortAttribute SortAscending:Boolean HasMoreData:Boolean',
  'ConsumedODataConfiguration@10.12':
    'ServiceUrl ProxyConfiguration:ProxyConfiguration ProxyHost ProxyPort:Integer ProxyUsername ProxyPassword',
  'ODataResponse@9.9': 'Count:Long',
  'WorkflowEvent@10.7': 'EventTime:DateTime EventType:WorkflowEventType',
  'WorkflowRecord@10.4':
    'WorkflowKey Name Description State:WorkflowState StartTime:DateTime DueDate:DateTime EndTime:DateTime Reason',
  'WorkflowActivityRecord@10.4': `ModelGUID ActivityKey PreviousActivityKey Caption ActivityType:WorkflowActivityType
    State:WorkflowActivityExecutionState StartTime:DateTime EndTime:DateTime Outcome MicroflowName TaskName TaskDescription
    TaskDueDate:DateTime TaskCompletionType:WorkflowUserTaskCompletionType TaskRequiredUsers:Integer TaskKey Reason`,
  'WorkflowJumpToDetails@9.14': 'Error',
  'WorkflowCurrentActivity@9.14': 'Action:WorkflowCurrentActivityAction',
  'WorkflowActivityDetails@9.14':
    'ActivityId ActivityCaption ActivityType:WorkflowActivityType ExistsInCurrentVersion:Boolean',
};

/** `From Name To`, with `*` after a reference set and `1` after one to one. It exists only where both of its ends do. */
export const ASSOCIATIONS = [
  'User UserRoles UserRole *',
  'User User_Language Language',
  'User User_TimeZone TimeZone',
  'UserRole grantableRoles UserRole *',
  'Session Session_User User',
  'TokenInformation TokenInformation_User User',
  'UserReportInfo UserReportInfo_User User',
  'HttpHeader HttpHeaders HttpMessage',
  'HttpHeader HttpHeaders@7.0-7.7 HttpResponse',
  'HttpHeader HttpHeader_ConsumedODataConfiguration ConsumedODataConfiguration',
  'ScheduledEventInformation ScheduledEventInformation_XASInstance@7.23 XASInstance',
  'SynchronizationErrorFile SynchronizationErrorFile_SynchronizationError SynchronizationError',
  'Thumbnail Thumbnail_Image Image 1',
  'BackgroundJob BackgroundJob_Session Session',
  'BackgroundJob BackgroundJob_XASInstance XASInstance',
  'UnreferencedFile UnreferencedFile_XASInstance XASInstance',
  'ChangeHash ChangeHash_Session Session',

  'Workflow Workflow_WorkflowDefinition WorkflowDefinition',
  'Workflow Workflow_ParentWorkflow@9.19 Workflow',
  'Workflow Workflow_CurrentActivity WorkflowActivity *',
  'WorkflowDefinition WorkflowDefinition_CurrentWorkflowVersion WorkflowVersion',
  'WorkflowUserTaskDefinition WorkflowUserTaskDefinition_WorkflowDefinition WorkflowDefinition',
  'WorkflowUserTask WorkflowUserTask_Assignee@9.0-10.0 User',
  ...['WorkflowUserTask', 'WorkflowEndedUserTask'].flatMap((task) => [
    `${task} ${task}_Assignees@9.22 User *`,
    `${task} ${task}_TargetUsers User *`,
    `${task} ${task}_TargetGroups WorkflowGroup *`,
    `${task} ${task}_Workflow Workflow`,
    `${task} ${task}_WorkflowUserTaskDefinition WorkflowUserTaskDefinition`,
    `${task}Outcome ${task}Outcome_User User`,
    `${task}Outcome ${task}Outcome_${task} ${task}`,
  ]),
  'WorkflowGroup WorkflowGroup_User User *',
  'WorkflowEvent WorkflowEvent_Initiator User',
  'WorkflowRecord WorkflowRecord_Owner User',
  'WorkflowRecord WorkflowRecord_Workflow Workflow',
  'WorkflowRecord WorkflowRecord_WorkflowDefinition WorkflowDefinition',
  'WorkflowActivityRecord WorkflowActivityRecord_Actor User',
  'WorkflowActivityRecord WorkflowActivityRecord_PreviousActivity WorkflowActivityRecord',
  'WorkflowActivityRecord WorkflowActivityRecord_SubWorkflow WorkflowRecord',
  'WorkflowActivityRecord WorkflowActivityRecord_TaskAssignedUsers User *',
  'WorkflowActivityRecord WorkflowActivityRecord_TaskTargetedUsers User *',
  'WorkflowActivityRecord WorkflowActivityRecord_TaskTargetedGroups WorkflowGroup *',
  'WorkflowActivityRecord WorkflowActivityRecord_UserTask WorkflowUserTask',
  'WorkflowActivityRecord WorkflowActivityRecord_WorkflowUserTaskDefinition WorkflowUserTaskDefinition',
  'WorkflowJumpToDetails WorkflowJumpToDetails_Workflow Workflow',
  'WorkflowJumpToDetails WorkflowJumpToDetails_CurrentActivities WorkflowCurrentActivity *',
  'WorkflowCurrentActivity WorkflowCurrentActivity_ActivityDetails WorkflowActivityDetails',
  'WorkflowCurrentActivity WorkflowCurrentActivity_ApplicableTargets WorkflowActivityDetails *',
  'WorkflowCurrentActivity WorkflowCurrentActivity_JumpToTarget WorkflowActivityDetails',
  'WorkflowVersion WorkflowVersion_PreviousVersion WorkflowVersion',
  'WorkflowVersion WorkflowVersion_WorkflowDefinition WorkflowDefinition',
  'WorkflowVersion WorkflowVersion_WorkflowUserTaskDefinition WorkflowUserTaskDefinition *',
  'WorkflowActivity WorkflowActivity_Actor User',
  'WorkflowActivity WorkflowActivity_PreviousActivity WorkflowActivity *',
  'WorkflowActivity WorkflowActivity_SubWorkflow Workflow',
  'WorkflowActivity WorkflowActivity_Workflow Workflow',
  'WorkflowActivity WorkflowActivity_WorkflowUserTask WorkflowUserTask',
  'WorkflowActivity WorkflowActivity_WorkflowVersion WorkflowVersion',
  'WorkflowActivityUserTaskOutcome WorkflowActivityUserTaskOutcome_User User',
  'WorkflowActivityUserTaskOutcome WorkflowActivityUserTaskOutcome_WorkflowActivity WorkflowActivity',

  'WorkflowInstance WorkflowInstance_WorkflowContext WorkflowContext 1',
  'WorkflowInstance WorkflowInstance_WorkflowDefinition WorkflowDefinition',
  'WorkflowTaskDefinition TaskDefinition_WorkflowDefinition WorkflowDefinition',
  'WorkflowTaskInstance TaskInstance_TaskDefinition WorkflowTaskDefinition',
  'WorkflowTaskInstance TaskInstance_WorkflowInstance WorkflowInstance',
  'WorkflowVersion WorkflowVersion_TaskDefinition WorkflowTaskDefinition *',
];

export const ENUMERATIONS: Record<string, string> = {
  UserType: 'Internal External',
  DeviceType: 'Phone Tablet Desktop',
  EventStatus: 'Running Completed Error Stopped@7.23',
  'UnreferencedFileState@8.0': 'New Obsolete Deleted',
  'ContextType@9.4': 'System User Anonymous ScheduledEvent@9.12',
  'QueueTaskStatus@9.0': 'Idle Running Completed Failed Retrying@9.10 Aborted Incompatible',
  'ProxyConfiguration@10.12': 'UseAppSettings Override NoProxy',
  'WorkflowState@9.0': 'InProgress Paused Completed Aborted Incompatible Failed@9.4',
  'WorkflowTaskState@9.0-9.6': 'Initialized Starting Targeted InProgress Paused Completed Aborted Failed',
  'WorkflowUserTaskState@9.6': `Created InProgress Completed Paused Aborted Failed Initialized@9.6-9.10 Starting@9.6-9.10
    Targeted@9.6-9.10`,
  'WorkflowUserTaskCompletionType@9.22': 'Single Veto Consensus Majority@10.0 Threshold@10.0 Microflow@10.3',
  'WorkflowActivityState@9.0': 'Started Suspended Finished Replaced Aborted Failed',
  'WorkflowActivityExecutionState@10.4': 'Created InProgress Completed Paused Aborted Failed',
  'WorkflowCurrentActivityAction@9.14': 'DoNothing JumpTo',
  'WorkflowActivityType@9.14': `Start End ExclusiveSplit ParallelSplit ParallelSplitBranchStopper ParallelSplitMerge UserTask
    CallMicroflow CallWorkflow JumpTo MultiInputUserTask@9.22 WaitForNotification@10.0 WaitForTimer@10.6
    EndOfBoundaryEventPath@10.14 NonInterruptingTimerEvent@10.14 InterruptingTimerEvent@10.14`,
  'WorkflowEventType@10.7': `WorkflowCompleted WorkflowInitiated WorkflowRestarted WorkflowFailed WorkflowAborted
    WorkflowPaused WorkflowUnpaused WorkflowRetried WorkflowUpdated WorkflowUpgraded WorkflowConflicted WorkflowResolved
    WorkflowJumpToOptionApplied StartEventExecuted EndEventExecuted DecisionExecuted JumpExecuted ParallelSplitExecuted
    ParallelMergeExecuted CallWorkflowStarted CallWorkflowEnded CallMicroflowStarted CallMicroflowEnded
    WaitForNotificationStarted WaitForNotificationEnded WaitForTimerStarted WaitForTimerEnded UserTaskStarted
    MultiUserTaskOutcomeSelected UserTaskEnded NonInterruptingTimerEventExecuted@10.14 InterruptingTimerEventExecuted@10.14`,
};
