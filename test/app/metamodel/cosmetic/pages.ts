import type { CosmeticList } from './list.ts';

export const PAGES: CosmeticList = {
  "the editor's canvas and toolbox": [
    'Forms$FormBase.Canvas*',
    'DocumentTemplates$DocumentTemplate.CanvasWidth',
    'Forms$LayoutGridColumn.PreviewWidth',
    'Forms$TemplateFormBase.DisplayName',
    'Forms$TemplateFormBase.DocumentationUrl',
    'Forms$TemplateFormBase.TemplateCategory*',
    'Forms$TemplateFormBase.ImageData',
    'Forms$PageTemplate.TemplateType',
    'Forms$PageTemplate.Type',
  ],
  "a copy of the widget package's schema, from which only keys and defaults are read": [
    'CustomWidgets$CustomWidget.Type',
    'CustomWidgets$WidgetObject.TypePointer',
    'CustomWidgets$WidgetValue.TypePointer',
  ],
  'the condition itself is shown': ['*.Editable=Conditional', 'Forms$DataView.Editability=Conditional'],
  'only the control that the editor shows for a design property': ['Forms$DesignPropertyValue.Type'],
  'the names of parts that only arrange others, to which nothing refers': [
    'DocumentTemplates$*Break.Name',
    'DocumentTemplates$Table.Name',
  ],
  'native pages as Mendix 7 tried them out, which keep the generic form': [
    'NativePages$NativePage.*',
    'NativePages$NativeLayout.*',
  ],
  animations: ['Navigation$NativeNavigationProfile.*Transition'],
  'the layout of the page says whether it is a pop-up': ['Forms$FormSettings.Location'],
  'inherited by a type on which it has no effect': [
    'Forms$NoAction.DisabledDuringExecution',
    'Forms$ListenTargetSource.ForceFullObjects',
  ],
  'the geometry of tables': [
    'Forms$Table.ColumnWidths',
    'Forms$DbTableCell.LeftColumnIndex',
    'Forms$DbTableCell.TopRowIndex',
    'DocumentTemplates$*.*Weights',
    'DocumentTemplates$TableCell.IsPartOfSpan',
  ],
  'the paper, fonts and borders of a document template': [
    'DocumentTemplates$*.Style',
    'DocumentTemplates$DataGridColumn.*RowsCell',
    'DocumentTemplates$DocumentTemplate.Margin*',
    'DocumentTemplates$DocumentTemplate.Page*',
    'DocumentTemplates$DocumentTemplate.PPI',
  ],
  'how a picture looks': [
    'Forms$GlyphIcon.Code',
    'CustomIcons$CustomIcon.CharacterCode',
    'CustomIcons$CustomIcon.Tags',
    'CustomIcons$CustomIconCollection.FontData',
    'Images$Image.Image*',
    'Navigation$NavigationProfile.AppIcon',
  ],
};
