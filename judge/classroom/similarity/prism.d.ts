declare module 'prismjs/components/prism-core.js' {
  const prism: typeof import('prismjs');
  export default prism;
}

/** A grammar adds itself to the core when it is loaded. */
declare module 'prismjs/components/*';
