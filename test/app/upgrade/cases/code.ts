import { type Cases, java, packaged, type Spec, script } from '../kit.ts';

const inJava = (breaks: string, spares: string): [Spec, Spec] => [java(breaks), java(spares)];
const inScript = (breaks: string, spares: string): [Spec, Spec] => [script(breaks), script(spares)];
const bundle = (code: string, properties = '') => packaged({ properties, files: { 'Gallery.js': code } });
const LIST = '<property key="items" type="datasource"/>';
const CLICK_OUTSIDE = '"function"==typeof e.setClickOutsideRef?e.setClickOutsideRef():r.findDOMNode(e)';
const MAPS = "import Maps from 'react-native-maps';";

export const code: Cases = {
  'java-removed-in-8': inJava(
    'getContext().getSession().getUser();',
    'getContext().getSession().getUser(getContext()); Core.getConfiguration().getConstantValue("Shop.Url");',
  ),
  'proxy-initialize-by-id': inJava(
    'IMendixIdentifier id = null; Order.initialize(getContext(), id);',
    'IMendixIdentifier id = null; Order.initialize(getContext(), order); Order.load(getContext(), id);',
  ),
  'core-execute': inJava(
    'Core.execute(getContext(), "Shop.Pay", order);',
    'Core.execute(new Job(a, b)); // Core.execute(a, b)',
  ),
  'java-removed-in-9': inJava(
    'response.getSaxSource();',
    'MendixHashString hash = null; hash.parseAndStoreValue(a, b);',
  ),
  'set-status-phrase': inJava(
    'IMxRuntimeResponse out = null; out.setStatus(404, "Gone");',
    'IMxRuntimeResponse out = null; out.setStatus(max(1, 2)); order.setStatus(context, next);',
  ),
  'rollback-transaction': inJava('getContext().rollbackTransAction();', 'getContext().rollbackTransaction();'),
  'proxy-get-guid': inJava('long id = order.getGUID();', 'log("order.getGUID()");'),
  'final-action-fields': inJava(
    'label     = label.trim();',
    'String other = label; other = ""; if (label == null) {}\nString label = this.label;\nlabel = "";',
  ),
  'soap-fault-exception': [
    java('', 'import javax.xml.ws.soap.SOAPFaultException;'),
    java('', 'import jakarta.xml.ws.soap.SOAPFaultException;'),
  ],
  'java-removed-in-10': inJava('table.getRows().clear();', 'table.getRows().size();'),
  'java-deprecated-in-10': inJava(
    'order.getMember(getContext(), "Code");',
    'order.getMember(nameOf(a, b)); SimpleDateFormat format = null; format.setTimeZone(utc);',
  ),
  'retrieve-xpath': inJava(
    'Core\n.retrieveXPathQuery(getContext(), "//Shop.Order");',
    '/* Core.retrieveXPathQuery */ Core.createXPathQuery("//Shop.Order");',
  ),
  'xpath-query-arithmetic': inJava(
    'Core.createXPathQuery("//Shop.Order[A + B = 42]");',
    `Core.createXPathQuery("//Shop.Order[Code = 'a + b'][A > -1]");`,
  ),
  'core-is-subclass-of': inJava('Core\n  .isSubClassOf("System.User", type);', 'meta.isSubClassOf("System.User");'),
  'core-async': inJava('Core.commitAsync(getContext(), orders);', 'Core.executeAsync(getContext(), "Shop.Pay");'),
  'custom-java-action': inJava('new CustomJavaAction<Void>(getContext()) {};', 'ICoreAction<?> action = this;'),
  clone: inJava(
    'IMendixObject   order   = null; order\n  .clone();',
    'Date day = null; day.clone(); getContext().createClone();',
  ),
  'action-context': inJava('Core.commit(this.context(), order);', 'request.context(); getContext();'),
  'add-session-cookies': inJava(
    'Core.addSessionCookies(request, response);',
    'Core.addMendixCookies(request, response);',
  ),
  'runtime-version': [
    java('', 'import com.mendix.core.conf.RuntimeVersion;'),
    java('', 'import org.other.RuntimeVersion;'),
  ],
  'runtime-version-format': inJava('Core.getRuntimeVersion();', 'Core.getModelVersion();'),
  'metrics-collections': inJava('Core.metrics().counters();', 'registry.counters();'),
  'type-parameters': inJava('EventActionInfo<Void> info = null;', 'EventActionInfo info = null;'),
  'java-removed-in-11': [
    java('', 'import com.mendix.m2ee.api.IMxRuntime;'),
    java('order.setValue(context, "Code", 1);', 'import com.mendix.m2ee.api.IMxRuntimeRequest;'),
  ],
  'email-module-api': [
    java('', 'import com.mendix.modules.email.EmailModule;'),
    java('', 'import email_connector.EmailModule;'),
  ],
  'consumer-listeners': inJava(
    'registry.registerAfterCommitListener(objects -> run());',
    'registry.registerAfterCommitListener((context, objects) -> run());',
  ),
  'development-servlet': inJava('Core.addDevelopmentServlet("x/", servlet);', 'Core.addRequestHandler("x/", handler);'),

  'client-api-removed-in-9': [bundle('mx.data.release(obj)'), bundle('mx.data.release && mx.data.release(obj)')],
  'reserved-property-key': [
    packaged({ properties: '<property key="Style"/>' }),
    packaged({ properties: '<property key="items"><properties><property key="name"/></properties></property>' }),
  ],
  'total-count': [
    bundle('show(list.totalCount)', LIST),
    bundle('list.requestTotalCount(true); show(list.totalCount)', LIST),
  ],
  'native-dependency': [
    script(MAPS),
    { files: { ...script(MAPS).files, 'javascriptsource/shop/actions/Run.json': '{}' } },
  ],
  'mx-logger': inScript('mx.logger.warn("Late");', '// mx.logger.warn("Late");\nconsole.warn("mx.logger.warn");'),
  'mx-object-get': inScript('if (order.get("Code") === "") return;', 'if (!order.get("Code")) return;'),
  'numbered-html-id': inScript('byId("89.Shop.Home.grid1");', 'byId("p.Shop.Home.grid1"); ping("10.0.0.1");'),
  'find-dom-node': [
    bundle(CLICK_OUTSIDE),
    packaged({
      files: {
        'Gallery.editorPreview.js': 'e.findDOMNode(this)',
        'Gallery.js': `d(t,"setClickOutsideRef",(function(){}));${CLICK_OUTSIDE}`,
      },
    }),
  ],
  'allow-upload': [
    packaged({ properties: '<property key="photo" type="image"/>' }),
    packaged({ properties: '<property key="photo" type="image" allowUpload="true"/>' }),
  ],
  'widget-without-es-module': [bundle(''), packaged({ files: { 'Gallery.mjs': '' } })],
  'dojo-api': inScript('mx.ui.openForm("Shop/Home.page.xml");', 'school.dojo.open(); mx.ui.info("dojo.query");'),
};
