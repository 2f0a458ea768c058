import { action, entity, microflow, object, shop, text, writeApp } from '../app/build-app.ts';
import { page, template, widget } from '../app/pages/kit.ts';
import { tempFolder, writeFiles } from '../support/folders.ts';

export const MARKUP = '</script><img src=x onerror="alert(1)"><b>bold</b>';
export const SECRET = 'Winter2026!xQ7';

/** An app with markup and a password wherever a developer can type, and with names that objects have of themselves. */
export function writeOddApp() {
  const typed = `${MARKUP} password = ${SECRET}`;
  const message = object('Microflows$TextTemplate', { Text: text(typed) });
  const steps = [
    action(
      'show',
      'ShowMessageAction',
      { Template: message },
      { Caption: typed, AutoGenerateCaption: false, Documentation: typed },
    ),
    action('set', 'CreateVariableAction', { VariableName: 'Password', InitialValue: `'${SECRET}'` }),
    object('Microflows$Annotation', { Caption: typed }),
  ];
  const task = (Name: string) => object('Workflows$UserTask', { id: Name, Name, Caption: typed });
  const documents = [
    microflow('Odd', steps, ['start show', 'show set', 'set end'], { Documentation: typed }),
    page([widget('ActionButton', 'go', { CaptionTemplate: template(typed) })], { Name: 'Form', Documentation: typed }),
    object('Constants$Constant', { Name: 'SmtpPassword', DefaultValue: SECRET, Type: object('DataTypes$StringType') }),
    object('JavaActions$JavaAction', { Name: 'Send' }),
    object('Workflows$Workflow', {
      Name: 'Approve',
      Flow: object('Workflows$Flow', { Activities: [task('First'), task('Second')] }),
    }),
  ];
  const folder = tempFolder();
  const Entities = [entity('Order', ['constructor', '__proto__'], { Documentation: typed })];
  writeApp(folder, shop(documents, { Entities, Annotations: [object('DomainModels$Annotation', { Caption: typed })] }));
  const code = `// BEGIN USER CODE\nString password = "${SECRET}"; // ${MARKUP}\n// END USER CODE\n`;
  writeFiles(folder, { 'javasource/shop/actions/Send.java': code });
  return folder;
}
