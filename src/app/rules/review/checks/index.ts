import type { ReviewRule } from '../rule.ts';
import { accountCreation } from './account-creation.ts';
import { anonymousAccessWithoutConstraint } from './anonymous-access-without-constraint.ts';
import { anonymousAdministrationRole } from './anonymous-administration-role.ts';
import { anonymousIsAdministrator } from './anonymous-is-administrator.ts';
import { anonymousManagesUsers } from './anonymous-manages-users.ts';
import { anonymousSharedRole } from './anonymous-shared-role.ts';
import { anonymousSystemEntity } from './anonymous-system-entity.ts';
import { anonymousUsers } from './anonymous-users.ts';
import { anonymousWriteAccess } from './anonymous-write-access.ts';
import { brokenReference } from './broken-reference.ts';
import { calculatedAttributeInList } from './calculated-attribute-in-list.ts';
import { callWithoutTimeout } from './call-without-timeout.ts';
import { clientOnlyMicroflow } from './client-only-microflow.ts';
import { commitAfterDelete } from './commit-after-delete.ts';
import { commitAfterFailedValidation } from './commit-after-failed-validation.ts';
import { commitBeforeValidation } from './commit-before-validation.ts';
import { commitInLoop } from './commit-in-loop.ts';
import { commitInOwnEventHandler } from './commit-in-own-event-handler.ts';
import { commitLostToRollback } from './commit-lost-to-rollback.ts';
import { complexFlow } from './complex-flow.ts';
import { constantCondition } from './constant-condition.ts';
import { contradictoryCondition } from './contradictory-condition.ts';
import { deepInheritance } from './deep-inheritance.ts';
import { defaultAdministrator } from './default-administrator.ts';
import { defaultWriteAccess } from './default-write-access.ts';
import { deleteInLoop } from './delete-in-loop.ts';
import { demoUsers } from './demo-users.ts';
import { duplicateCheckFindsItself } from './duplicate-check-finds-itself.ts';
import { duplicateFlow } from './duplicate-flow.ts';
import { emptyFlow } from './empty-flow.ts';
import { endlessLoop } from './endless-loop.ts';
import { entityNaming } from './entity-naming.ts';
import { entityWithoutAccessRules } from './entity-without-access-rules.ts';
import { exposedSecret } from './exposed-secret.ts';
import { externalCallInLoop } from './external-call-in-loop.ts';
import { externalCallWithoutErrorHandling } from './external-call-without-error-handling.ts';
import { falseSuccessMessage } from './false-success-message.ts';
import { faultyBatch } from './faulty-batch.ts';
import { flagNeverSet } from './flag-never-set.ts';
import { flowNaming } from './flow-naming.ts';
import { hardCodedCredential } from './hard-coded-credential.ts';
import { hardCodedSecret } from './hard-coded-secret.ts';
import { headingOrder } from './heading-order.ts';
import { incompleteEmptyCheck } from './incomplete-empty-check.ts';
import { indirectCommitInLoop } from './indirect-commit-in-loop.ts';
import { indirectDeleteInLoop } from './indirect-delete-in-loop.ts';
import { indirectExternalCallInLoop } from './indirect-external-call-in-loop.ts';
import { indirectRetrieveInLoop } from './indirect-retrieve-in-loop.ts';
import { inlineStyle } from './inline-style.ts';
import { inputsShareAttribute } from './inputs-share-attribute.ts';
import { invalidExpression } from './invalid-expression.ts';
import { knownEmptyValue } from './known-empty-value.ts';
import { largeFlow } from './large-flow.ts';
import { lastItemDecides } from './last-item-decides.ts';
import { lateEmptyCheck } from './late-empty-check.ts';
import { loopRunsOnce } from './loop-runs-once.ts';
import { microflowBypassesEntityAccess } from './microflow-bypasses-entity-access.ts';
import { microflowCallInNanoflowLoop } from './microflow-call-in-nanoflow-loop.ts';
import { missingAltText } from './missing-alt-text.ts';
import { missingDocumentation } from './missing-documentation.ts';
import { missingLabel } from './missing-label.ts';
import { missingTranslation } from './missing-translation.ts';
import { moduleCycle } from './module-cycle.ts';
import { nanoflowCommitInLoop } from './nanoflow-commit-in-loop.ts';
import { negatingAccessRules } from './negating-access-rules.ts';
import { nestedIfExpression } from './nested-if-expression.ts';
import { notificationNeverSent } from './notification-never-sent.ts';
import { numberFromCount } from './number-from-count.ts';
import { numberFromHighest } from './number-from-highest.ts';
import { objectTiedToSession } from './object-tied-to-session.ts';
import { operationOnItself } from './operation-on-itself.ts';
import { ownerOfAccount } from './owner-of-account.ts';
import { pageNotAwaited } from './page-not-awaited.ts';
import { pageShowsUnreadableData } from './page-shows-unreadable-data.ts';
import { plainTextPassword } from './plain-text-password.ts';
import { privilegeEscalation } from './privilege-escalation.ts';
import { queryForEachRow } from './query-for-each-row.ts';
import { queryInjection } from './query-injection.ts';
import { redundantAccessRule } from './redundant-access-rule.ts';
import { repeatedCommit } from './repeated-commit.ts';
import { retrieveForHead } from './retrieve-for-head.ts';
import { retrieveInLoop } from './retrieve-in-loop.ts';
import { retrieveThenFilter } from './retrieve-then-filter.ts';
import { retrieveToCount } from './retrieve-to-count.ts';
import { rollbackAfterCommit } from './rollback-after-commit.ts';
import { secretInConfiguration } from './secret-in-configuration.ts';
import { secretInConstant } from './secret-in-constant.ts';
import { securityCheckOff } from './security-check-off.ts';
import { securityLevel } from './security-level.ts';
import { serviceWithoutAuthentication } from './service-without-authentication.ts';
import { strictModeOff } from './strict-mode-off.ts';
import { swallowedError } from './swallowed-error.ts';
import { taskForAnyUser } from './task-for-any-user.ts';
import { uncheckedEmptyObject } from './unchecked-empty-object.ts';
import { uncommittedChange } from './uncommitted-change.ts';
import { uncommittedObject } from './uncommitted-object.ts';
import { unconstrainedPart } from './unconstrained-part.ts';
import { unconstrainedPersonalRead } from './unconstrained-personal-read.ts';
import { unconstrainedWrite } from './unconstrained-write.ts';
import { unimplementedAction } from './unimplemented-action.ts';
import { unindexedConstraint } from './unindexed-constraint.ts';
import { unindexedOdataKey } from './unindexed-odata-key.ts';
import { unindexedSort } from './unindexed-sort.ts';
import { unreachableNavigationPage } from './unreachable-navigation-page.ts';
import { unusedCalculatedAttribute } from './unused-calculated-attribute.ts';
import { unusedElement } from './unused-element.ts';
import { unusedRetrieve } from './unused-retrieve.ts';
import { weakPasswordPolicy } from './weak-password-policy.ts';
import { writableApproval } from './writable-approval.ts';
import { writableConstraint } from './writable-constraint.ts';
import { writeBeforeExternalCall } from './write-before-external-call.ts';

/** Among findings of one severity, those of an earlier rule come first. */
export const RULES: readonly ReviewRule[] = [
  securityLevel,
  accountCreation,
  privilegeEscalation,
  anonymousIsAdministrator,
  anonymousAdministrationRole,
  queryInjection,
  anonymousAccessWithoutConstraint,
  anonymousManagesUsers,
  exposedSecret,
  serviceWithoutAuthentication,
  unconstrainedWrite,
  unconstrainedPersonalRead,
  unconstrainedPart,
  taskForAnyUser,
  writableConstraint,
  writableApproval,
  plainTextPassword,
  anonymousSystemEntity,
  anonymousWriteAccess,
  anonymousSharedRole,
  secretInConstant,
  hardCodedCredential,
  hardCodedSecret,
  secretInConfiguration,
  microflowBypassesEntityAccess,
  pageShowsUnreadableData,
  unreachableNavigationPage,
  strictModeOff,
  securityCheckOff,
  weakPasswordPolicy,
  defaultAdministrator,
  anonymousUsers,
  demoUsers,
  entityWithoutAccessRules,
  defaultWriteAccess,
  brokenReference,
  unimplementedAction,
  invalidExpression,
  commitInOwnEventHandler,
  knownEmptyValue,
  lateEmptyCheck,
  contradictoryCondition,
  commitAfterFailedValidation,
  commitBeforeValidation,
  commitLostToRollback,
  rollbackAfterCommit,
  commitAfterDelete,
  endlessLoop,
  lastItemDecides,
  pageNotAwaited,
  duplicateCheckFindsItself,
  inputsShareAttribute,
  ownerOfAccount,
  flagNeverSet,
  notificationNeverSent,
  loopRunsOnce,
  faultyBatch,
  falseSuccessMessage,
  operationOnItself,
  numberFromCount,
  numberFromHighest,
  uncommittedObject,
  uncommittedChange,
  swallowedError,
  externalCallWithoutErrorHandling,
  callWithoutTimeout,
  incompleteEmptyCheck,
  uncheckedEmptyObject,
  commitInLoop,
  indirectCommitInLoop,
  externalCallInLoop,
  indirectExternalCallInLoop,
  retrieveInLoop,
  indirectRetrieveInLoop,
  deleteInLoop,
  indirectDeleteInLoop,
  nanoflowCommitInLoop,
  microflowCallInNanoflowLoop,
  retrieveToCount,
  retrieveForHead,
  retrieveThenFilter,
  unusedRetrieve,
  calculatedAttributeInList,
  unusedCalculatedAttribute,
  queryForEachRow,
  repeatedCommit,
  writeBeforeExternalCall,
  redundantAccessRule,
  negatingAccessRules,
  objectTiedToSession,
  clientOnlyMicroflow,
  unindexedConstraint,
  unindexedSort,
  unindexedOdataKey,
  deepInheritance,
  moduleCycle,
  complexFlow,
  largeFlow,
  duplicateFlow,
  unusedElement,
  constantCondition,
  emptyFlow,
  nestedIfExpression,
  missingLabel,
  missingAltText,
  headingOrder,
  missingDocumentation,
  missingTranslation,
  inlineStyle,
  flowNaming,
  entityNaming,
];
