/** What differs between the versions of the package format. */
export interface Version {
  /** The legacy format has no Markdown, no time limit of its own, and no `require_pass`. */
  readonly isLegacy: boolean;
  readonly statementFolder: string;
  readonly outputValidatorFolder: string;
  readonly groupFile: string;
  /** The key of a group's arguments for the input validators. */
  readonly inputArgsKey: string;
  /** The file in which an output validator gives partial credit. */
  readonly scoreFile: 'score.txt' | 'score_multiplier.txt';
}

export const VERSIONS: Readonly<Record<'legacy' | '2025-09', Version>> = {
  legacy: {
    isLegacy: true,
    statementFolder: 'problem_statement',
    outputValidatorFolder: 'output_validators/validator',
    groupFile: 'testdata.yaml',
    inputArgsKey: 'input_validator_flags',
    scoreFile: 'score.txt',
  },
  '2025-09': {
    isLegacy: false,
    statementFolder: 'statement',
    outputValidatorFolder: 'output_validator',
    groupFile: 'test_group.yaml',
    inputArgsKey: 'input_validator_args',
    scoreFile: 'score_multiplier.txt',
  },
};
