import type { AccessRule } from '../domain.ts';

export type SecurityLevel = 'off' | 'prototype' | 'production' | 'unknown';

export interface Security {
  level: SecurityLevel;
  /** Whether Studio Pro checks that the settings are consistent. */
  checked: boolean;
  strictMode: boolean;
  strictPageUrls: boolean;
  administrator: { name: string; role: string; hasPassword: boolean };
  /** The user role of those who have not signed in, if the app lets them in. */
  anonymousRole: string | undefined;
  signInMicroflow: string;
  passwordPolicy: PasswordPolicy | undefined;
  userRoles: UserRole[];
  demoUsersEnabled: boolean;
  demoUsers: { name: string; entity: string; userRoles: string[] }[];
  /** The app's own rules for System.FileDocument and System.Image. */
  fileDocumentRules: AccessRule[];
  imageRules: AccessRule[];
}

export interface PasswordPolicy {
  minimumLength: number;
  requiresDigit: boolean;
  requiresMixedCase: boolean;
  requiresSymbol: boolean;
}

export interface UserRole {
  name: string;
  /** Qualified names. */
  moduleRoles: string[];
  /** The user roles whose users it may manage. */
  manages: string[] | 'all';
  managesUsersWithoutRoles: boolean;
  checked: boolean;
}
