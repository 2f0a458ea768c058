// Files that a tool or framework loads because of where they lie. Paths are from the project's folder.

/** Where a product starts. */
export const ENTRY_POINTS = [
  /^((src|lib)\/)?(index|main|cli|server|app)\.\w+$/,
  /(^|\/)(__main__|manage|wsgi|asgi)\.py$/,
];

/** Scripts, and the configuration of tools. */
export const TOOL_FILES = [
  /(^|\/)(setup|conf|noxfile|fabfile)\.py$/,
  /(^|\/)(\.[^/]+|[gG]ulpfile\.\w+|Gruntfile\.\w+|(package|module)-info\.java)$/,
  /[.-](config|conf|setup|workspace)\.([\w-]+\.)?[cm]?[jt]s$/,
  /^(bin|scripts?|tools|\.[^/]+)\//,
];

/** With the reason for which no verdict is given. */
export const MAY_BE_LOADED: [RegExp, string][] = [
  [
    /(^|\/)(public|static|assets|wwwroot|webapp|resources|templates?)\//,
    'files in its folder are served or copied as they are',
  ],
  [/(^|\/)(([^/]*[_-])?migrations?|alembic|seeds?|seeders)\//, 'a migration tool loads its folder'],
  [/\.(ios|android|native|web|browser|node)\.\w+$/, 'a bundler picks it by its platform suffix'],
  [/^(api|functions|(netlify|supabase)\/functions)\/.*\.[cm]?[jt]sx?$/, 'a host may serve its folder as functions'],
  [/(^|\/)(setupTests|setupProxy|sw|service-worker|handler|lambda_function)\.\w+$/, 'tools load a file of this name'],
  [/-[^/-]*\.py$/, 'no import can spell its name, so a tool may load it by its path'],
];

/** By the package that shows a framework's use, the files that the framework starts from. */
export const FRAMEWORKS: [RegExp, RegExp][] = [
  [/^next$/, /^(src\/)?(pages\/|(middleware|proxy|instrumentation(-client)?|mdx-components)\.)/],
  [
    /^next$/,
    /^(src\/)?app\/(.*\/)?(page|layout|route|loading|(global-)?(error|not-found)|forbidden|unauthorized|template|default|sitemap|robots|manifest|(apple-)?icon|(opengraph|twitter)-image)\.\w+$/,
  ],
  [/^@sveltejs\/kit$/, /^src\/(routes\/|params\/|hooks\.)/],
  [
    /^(astro|gatsby|umi|vike|@builder\.io\/qwik-city)$/,
    /^(src\/(pages|api|routes|content|actions|middleware)\b|gatsby-)/,
  ],
  [/^(@remix-run\/|@react-router\/|expo-router$|@solidjs\/start$)/, /^(src\/)?(app|routes)\/|^src\/entry/],
  [/^@tanstack\/.*(start|router)$/, /^(src|app)\/(routes\/|(router|client|ssr|start)\.)/],
  [/^@docusaurus\/core$/, /^(src\/(pages|theme)\/|sidebars|docs\/|blog\/|versioned_)/],
  [/^(oclif|@oclif\/core)$/, /^src\/(commands|hooks)\//],
  [/^@angular\/core$/, /^src\/(environments\/|polyfills\.|test\.)/],
  [/^cypress$/, /^cypress\//],
];

/** Frameworks that import files unasked, from most of a project. */
export const LOADS_ANY_FILE =
  /^(nuxt|nitro(pack)?|ember-source|unplugin-auto-import|@fastify\/autoload|@strapi\/strapi|@adonisjs\/core|sails|egg)$/;

/** Django finds these in each app that its settings list. */
export const DJANGO_MODULE =
  /(^|\/)((models|admin|apps|urls|settings|tasks|signals|__init__)\.py$|(models|settings|management|templatetags)\/)/;

/** What the build of a pluggable widget starts from, beside the widget's XML file. */
export const WIDGET_ENTRY = /(\.(editorConfig|editorPreview|webmodeler))?\.[jt]sx?$/;
