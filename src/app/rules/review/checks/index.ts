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
import { commitInLoop } from './commit-in-loop.ts';
import { commitInOwnEventHandler } from './commit-in-own-event-handler.ts';
import { complexFlow } from './complex-flow.ts';
import { constantCondition } from './constant-condition.ts';
import { deepInheritance } from './deep-inheritance.ts';
import { defaultAdministrator } from './default-administrator.ts';
import { defaultWriteAccess } from './default-write-access.ts';
import { deleteInLoop } from './delete-in-loop.ts';
import { demoUsers } from './demo-users.ts';
import { duplicateFlow } from './duplicate-flow.ts';
import { emptyFlow } from './empty-flow.ts';
import { entityNaming } from './entity-naming.ts';
import { entityWithoutAccessRules } from './entity-without-access-rules.ts';
import { exposedSecret } from './exposed-secret.ts';
import { externalCallInLoop } from './external-call-in-loop.ts';
import { externalCallWithoutErrorHandling } from './external-call-without-error-handling.ts';
import { flowNaming } from './flow-naming.ts';
import { hardCodedCredential } from './hard-coded-credential.ts';
import { hardCodedSecret } from './hard-coded-secret.ts';
import { incompleteEmptyCheck } from './incomplete-empty-check.ts';
import { indirectCommitInLoop } from './indirect-commit-in-loop.ts';
import { indirectDeleteInLoop } from './indirect-delete-in-loop.ts';
import { indirectExternalCallInLoop } from './indirect-external-call-in-loop.ts';
import { indirectRetrieveInLoop } from './indirect-retrieve-in-loop.ts';
import { inlineStyle } from './inline-style.ts';
import { invalidExpression } from './invalid-expression.ts';
import { largeFlow } from './large-flow.ts';
import { microflowBypassesEntityAccess } from './microflow-bypasses-entity-access.ts';
import { microflowCallInNanoflowLoop } from './microflow-call-in-nanoflow-loop.ts';
import { missingDocumentation } from './missing-documentation.ts';
import { missingTranslation } from './missing-translation.ts';
import { moduleCycle } from './module-cycle.ts';
import { nanoflowCommitInLoop } from './nanoflow-commit-in-loop.ts';
import { nestedIfExpression } from './nested-if-expression.ts';
import { pageShowsUnreadableData } from './page-shows-unreadable-data.ts';
import { privilegeEscalation } from './privilege-escalation.ts';
import { queryInjection } from './query-injection.ts';
import { retrieveForHead } from './retrieve-for-head.ts';
import { retrieveInLoop } from './retrieve-in-loop.ts';
import { retrieveThenFilter } from './retrieve-then-filter.ts';
import { retrieveToCount } from './retrieve-to-count.ts';
import { secretInConfiguration } from './secret-in-configuration.ts';
import { secretInConstant } from './secret-in-constant.ts';
import { securityCheckOff } from './security-check-off.ts';
import { securityLevel } from './security-level.ts';
import { serviceWithoutAuthentication } from './service-without-authentication.ts';
import { strictModeOff } from './strict-mode-off.ts';
import { swallowedError } from './swallowed-error.ts';
import { uncheckedEmptyObject } from './unchecked-empty-object.ts';
import { uncommittedChange } from './uncommitted-change.ts';
import { uncommittedObject } from './uncommitted-object.ts';
import { unconstrainedPersonalRead } from './unconstrained-personal-read.ts';
import { unconstrainedWrite } from './unconstrained-write.ts';
import { unindexedConstraint } from './unindexed-constraint.ts';
import { unreachableNavigationPage } from './unreachable-navigation-page.ts';
import { unusedElement } from './unused-element.ts';
import { unusedRetrieve } from './unused-retrieve.ts';
import { weakPasswordPolicy } from './weak-password-policy.ts';
import { writableConstraint } from './writable-constraint.ts';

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
  writableConstraint,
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
  invalidExpression,
  commitInOwnEventHandler,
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
  unindexedConstraint,
  deepInheritance,
  moduleCycle,
  complexFlow,
  largeFlow,
  duplicateFlow,
  unusedElement,
  constantCondition,
  emptyFlow,
  nestedIfExpression,
  missingDocumentation,
  missingTranslation,
  inlineStyle,
  flowNaming,
  entityNaming,
];
