shared:
- &a "{apiVersion: v1, kind: Service, metadata: {name: a}}\n"
- &b "{apiVersion: v1, kind: Service, metadata: {name: b}}\n"
- &inline {apiVersion: v1, kind: Service, metadata: {name: inline}}
- &tree
  base/kustomization.yaml: "resources: [a.yaml, b.yaml]"
  base/a.yaml: *a
  base/b.yaml: *b
  extra/kustomization.yaml: "{apiVersion: kustomize.config.k8s.io/v1alpha1, kind: Component, configMapGenerator: [{name: c, options: {disableNameSuffixHash: true}}]}"
  prod/kustomization.yaml: "resources: [../base]\ncomponents: [../extra]"
- &whole {files: *tree, kustomization: {resources: [prod]}}
- &before [{input: *whole}]

scenarios:
- {name: AnEmptiedFile, before: *before, input: {<<: *whole, files: {<<: *tree, base/b.yaml: ""}}, fails: true}
- {name: OnlyComments, before: *before, input: {<<: *whole, files: {<<: *tree, base/b.yaml: "\uFEFF# b\r\n---\r\n{}\r\n"}}, fails: true}
- {name: AListThatLostItsItems, before: *before, input: {<<: *whole, files: {<<: *tree, base/b.yaml: "{apiVersion: v1, kind: List, items: }"}}, fails: true}
- {name: AnEmptyListIsNoSlip, before: *before, input: {<<: *whole, files: {<<: *tree, base/b.yaml: "{apiVersion: v1, kind: List, items: []}"}}, deletes: [b]}
- {name: NorAnEmptyFileThatIsNotListed, before: *before, input: {<<: *whole, files: {<<: *tree, base/b.yaml: "", base/kustomization.yaml: "resources: [a.yaml]"}}, deletes: [b]}
- {name: NorOneWhoseResourceMoved, before: *before, input: {<<: *whole, files: {<<: *tree, base/b.yaml: "", base/kustomization.yaml: "resources: [a.yaml, b.yaml, c.yaml]", base/c.yaml: *b}}}
- {name: NorOneThatNeverHeldIt, before: *before, input: {<<: *whole, files: {<<: *tree, base/c.yaml: "", base/kustomization.yaml: "resources: [a.yaml, c.yaml]"}}, deletes: [b]}

- name: PastedInWithoutASeparator
  before: *before
  input: {<<: *whole, files: {<<: *tree, base/b.yaml: "{apiVersion: v1, kind: Service, metadata: {name: new}}\n{apiVersion: v1, kind: Service, metadata: {name: b}}\n"}}
  fails: true

- name: PastedInAsBlocks
  input: {files: {b.yaml: "apiVersion: v1\nkind: Service\nmetadata: {name: a}\napiVersion: v1\nkind: Service\nmetadata: {name: b}\n"}}
  fails: true

- name: EmptiedAsItMoves
  before: *before
  input: {files: {new/kustomization.yaml: "resources: [a.yaml, b.yaml]", new/a.yaml: *a, new/b.yaml: ""}, kustomization: {resources: [new]}}
  fails: true

- name: PastedInWithThreeDots
  before: *before
  input: {<<: *whole, files: {<<: *tree, base/b.yaml: "apiVersion: v1\nkind: Service\nmetadata: {name: new}\n...\napiVersion: v1\nkind: Service\nmetadata: {name: b}\n"}}
  fails: true

- name: ItemsTwice
  before: *before
  input: {<<: *whole, files: {<<: *tree, base/b.yaml: "apiVersion: v1\nkind: List\nitems: [{apiVersion: v1, kind: Service, metadata: {name: new}}]\nitems: [{apiVersion: v1, kind: Service, metadata: {name: b}}]\n"}}
  fails: true

- {name: ResourcesTwice, before: *before, input: {<<: *whole, files: {<<: *tree, base/kustomization.yaml: "resources: [b.yaml]\nresources: [a.yaml]"}}, fails: true}
- {name: InTwoSpellings, before: *before, input: {<<: *whole, files: {<<: *tree, base/kustomization.yaml: "\uFEFFResources: [b.yaml]\r\nresources: [a.yaml]\r\n"}}, fails: true}
- {name: ComponentsTwice, before: *before, input: {<<: *whole, files: {<<: *tree, prod/kustomization.yaml: "resources: [../base]\ncomponents: [../extra]\ncomponents: []"}}, fails: true}

- name: AnotherFieldTwiceIsNoSlip
  before: *before
  input: {<<: *whole, files: {<<: *tree, base/kustomization.yaml: "resources: [a.yaml]\ncomponents: []\ncomponents: []"}}
  deletes: [b]

- name: NorIsAGeneratorsNewVersion
  before: [{input: {files: {kustomization.yaml: "configMapGenerator: []\nconfigMapGenerator: [{name: c, literals: [a=1]}]"}}}]
  input: {files: {kustomization.yaml: "configMapGenerator: []\nconfigMapGenerator: [{name: c, literals: [a=2]}]"}}
  creates: [c-6gtghh96k8]
  deletes: [c-h29d89cmmt]

- {name: ABaseLosesItsResources, before: *before, input: {<<: *whole, files: {<<: *tree, base/kustomization.yaml: "namePrefix: x-\nresources:"}}, fails: true}
- {name: AnEmptyResourcesIsNoSlip, before: *before, input: {<<: *whole, files: {<<: *tree, base/kustomization.yaml: "namePrefix: x-\nresources: []"}}, deletes: [a, b]}
- {name: NorIsAnOverlayThatDropsItsComponents, before: *before, input: {<<: *whole, files: {<<: *tree, prod/kustomization.yaml: "resources: [../base]"}}, deletes: [c]}

- name: AComponentLosesItsGenerator
  before: *before
  input: {<<: *whole, files: {<<: *tree, extra/kustomization.yaml: "{apiVersion: kustomize.config.k8s.io/v1alpha1, kind: Component, commonAnnotations: {a: b}}"}}
  fails: true

- name: TheTreesRootBesideEarlierResources
  before: [{input: {includeDesired: true, files: {kustomization.yaml: "resources: [a.yaml, b.yaml]", a.yaml: *a, b.yaml: *b}}}]
  desired: {theirs: *inline}
  input: {includeDesired: true, files: {kustomization.yaml: "resources: [b.yaml]\nresources: [a.yaml]", a.yaml: *a, b.yaml: *b}}
  fails: true

- name: TheInputsRootLosesItsResources
  before: *before
  input: {files: *tree, includeDesired: true, kustomization: {namePrefix: x-}}
  fails: true

- {name: ARenderedFileIsEmptied, before: [{input: {files: {a.yaml: *a, b.yaml: *b}}}], input: {files: {a.yaml: *a, b.yaml: ""}}, fails: true}
- {name: NoFiles, before: *before, input: {files: {}}, fails: true}
- {name: NoFilesBesideInlineResources, before: *before, input: {files: {}, kustomization: {resources: [*inline]}}, fails: true}

- name: AClaimStillShortensItsList
  before: [{xr: {spec: {names: [one, two]}}}]
  xr: {spec: {names: []}}
  input: {files: {}, kustomization: {resources: ["${xr.spec.names.map(n, {'apiVersion': 'v1', 'kind': 'Service', 'metadata': {'name': n}})}"]}}
  deletes: [one, two]

# A step cannot see what a later one will claim.
- {name: NoFilesInAnEarlierStep, before: [{}], input: {files: {}}, then: [*whole]}
- {name: AnEmptyFileInAnEarlierStep, before: [{}], input: {files: {base/b.yaml: ""}, kustomization: {resources: [base/b.yaml]}}, then: [*whole]}

- name: ALaterStepThatOnlyPatches
  before: [{input: *whole, then: [&patching {includeDesired: true, kustomization: {commonAnnotations: {a: b}}}]}]
  input: {<<: *whole, files: {<<: *tree, base/kustomization.yaml: "resources: [a.yaml]"}}
  then: [*patching]
  deletes: [b]

- name: ASlipInTheEditThatInsertsAStep
  before: *before
  input: {kustomization: {resources: [*inline]}}
  then: [{<<: *whole, files: {<<: *tree, base/b.yaml: ""}}]
  fails: true

# What still composes something can slip too.
- {name: OnlyAGeneratorIsLeft, before: *before, input: {<<: *whole, files: {<<: *tree, base/kustomization.yaml: "configMapGenerator: [{name: g}]"}}, fails: true}
- {name: AlsoInTheInput, before: *before, input: {files: *tree, kustomization: {configMapGenerator: [{name: g}]}}, fails: true}
- name: AlsoInAnEntry
  before: [{input: {include: [{kustomization: {resources: [*inline]}}]}}]
  input: {include: [{kustomization: {configMapGenerator: [{name: g}]}}]}
  fails: true
- {name: ASecondDocument, before: *before, input: {<<: *whole, files: {<<: *tree, base/kustomization.yaml: "resources:\n- a.yaml\n---\n- b.yaml\n"}}, fails: true}
- {name: AnEmptyOneIsNoSlip, before: *before, input: {<<: *whole, files: {<<: *tree, base/kustomization.yaml: "---\nresources: [a.yaml]\n---\n# End.\n"}}, deletes: [b]}
- name: ComponentsThatHoldData
  before: [{input: {<<: *whole, files: &secret {<<: *tree, extra/kustomization.yaml: "{apiVersion: kustomize.config.k8s.io/v1alpha1, kind: Component, secretGenerator: [{name: s, options: {disableNameSuffixHash: true}}]}"}}}]
  input: {<<: *whole, files: {<<: *secret, prod/kustomization.yaml: "resources: [../base]"}}
  fails: true
- {name: ANullForComponents, xr: {spec: {list: null}}, input: {kustomization: {resources: [*inline], components: "${xr.spec.list}"}}, fails: true}
- {name: IncludeIsLost, before: &included [{input: {include: [{kustomization: {resources: [*inline]}}], kustomization: &empty {resources: []}}}], input: {kustomization: *empty}, fails: true}
- {name: AnEmptyIncludeIsMeant, before: *included, input: {include: []}, deletes: [inline]}
- {name: IncludeHidesPlainManifests, before: [{input: {files: {a.yaml: *a}}}], input: {files: {a.yaml: *a}, include: [{kustomization: {resources: [*inline]}}]}, fails: true}
- {name: TheKustomizationIsLost, before: [{input: {files: {a.yaml: *a}, kustomization: {resources: [a.yaml, *inline]}}}], input: {files: {a.yaml: *a}}, fails: true}
- name: ARootFileNeedsNoResourcesForItsCopies
  before: [{xr: {spec: {list: [a]}}}]
  xr: {spec: {list: []}}
  input: {files: {kustomization.yaml: "namePrefix: p-"}, include: [{forEach: "${xr.spec.list}", kustomization: {resources: [*inline]}}]}
  deletes: [p-inline]
- {name: TheWholeTreeIsLost, before: *before, input: {env: []}, protects: true}
- {name: AlsoBeforeAnotherThatBuilds, before: [{input: *whole, then: &second [{kustomization: {resources: [*inline]}}]}], input: {env: []}, then: *second, protects: true}
- {name: AStepThatOnlyMergesIsPutFirst, before: *before, input: {env: []}, then: [*whole]}
- {name: ThenItKeepsNothing, before: [{input: {env: []}, then: [*whole]}], input: {env: []}, then: [{kustomization: *empty}], deletes: [a, b, c]}

- name: ABaseMovesAndLosesItsResources
  before:
  - input:
      kustomization: {resources: [old]}
      files: {old/kustomization.yaml: "resources: [a.yaml]", old/a.yaml: "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}}"}
  input: {kustomization: {resources: [new]}, files: {new/kustomization.yaml: "configMapGenerator: [{name: c}]"}}
  fails: true
