// The package's main entry also holds the whole grammar of CSS, and its types do not cover this smaller one.
declare module 'css-tree/parser' {
  export { type CssNode, type CssNodeCommon, parse as default } from 'css-tree';
}
