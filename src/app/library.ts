/** The apps that this process has opened. */
export class AppLibrary {}
