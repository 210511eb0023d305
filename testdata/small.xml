<?xml version="1.0" encoding="UTF-8"?>
<!-- A small specification for tests, with one use of each notation. -->
<tosa>
  <version major="1" minor="1" patch="0" draft="true"/>
  <profiles>
    <profile profile="Whole numbers" name="PRO-INT" status="Complete" description="Quantized networks"/>
    <profile profile="Reals" name="PRO-FP" status="Complete" description="Networks à la IEEE"/>
  </profiles>
  <profile_extensions>
    <profile_extension name="EXT-INT16" description="Wider activations" status="Complete">
      <profile_supported>PRO-INT</profile_supported>
    </profile_extension>
    <profile_extension name="EXT-BF16" description="Brain floats" status="Experimental">
      <profile_supported>PRO-FP</profile_supported>
    </profile_extension>
    <profile_extension name="EXT-DYNAMIC" description="Fewer constants" status="Experimental">
      <profile_supported>PRO-INT</profile_supported>
      <profile_supported>PRO-FP</profile_supported>
    </profile_extension>
    <profile_extension name="EXT-MX-COMMON" description="Scales" status="Experimental">
      <profile_supported>PRO-FP</profile_supported>
    </profile_extension>
    <profile_extension name="EXT-MX-INT8" description="Scaled bytes" status="Experimental">
      <profile_supported>PRO-FP</profile_supported>
    </profile_extension>
    <profile_extension name="EXT-MX-FP4E2M1" description="Scaled nibbles" status="Experimental">
      <profile_supported>PRO-FP</profile_supported>
    </profile_extension>
  </profile_extensions>
  <levels>
    <level name="none" max_rank="32" max_kernel="2147483647" max_log2_size="63">Unbounded</level>
    <level name="8K" max_rank="6" max_kernel="8192" max_log2_size="31">Video</level>
  </levels>
  <operators>
    <operatorgroup name="tensor">
      <operator>
        <name>BLUR2D</name>
        <arguments>
          <argument category="input" name="input" type="tensor_t" shape="[N,H,W]" tensor-element-type="in_t">
            <description>The images</description>
            <levellimit value="step_y * H" limit="MAX_KERNEL"/>
            <rank min="3" max="3"/>
          </argument>
          <argument category="input" name="input_zp" type="tensor_t" shape="[1]" tensor-element-type="in_zp_t">
            <description>Subtracted first</description>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument category="attribute" name="step" type="tensor_t" shape="[2]" tensor-element-type="i32_t">
            <description>[step_y, step_x]</description>
            <rank min="1" max="1"/>
          </argument>
          <argument category="attribute" name="edge" type="edge_mode_t" shape="-" tensor-element-type="-" optional="true">
            <description>What lies past the border</description>
          </argument>
          <argument category="output" name="output" type="tensor_t" shape="[N,H,W/2 + 1]" tensor-element-type="out_t">
            <description>The blurred images</description>
            <rank min="3" max="3"/>
          </argument>
        </arguments>
        <types>
          <type name="in_t"/>
          <type name="out_t"/>
          <type name="in_zp_t"/>
        </types>
        <typesupport mode="bytes" in_t="i8_t" out_t="i32_t" in_zp_t="i8_t" version_added="1.0">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="mixed" version_added="1.1">
          <op_profile name="PRO-FP" and_name="DEDUCE-EXT"/>
          <type_set name="IN" values="fp16_t bs32_fp8ue8m0_set_t fp16_t"/>
          <type_set name="OUT" values="fp32_t bf16_t"/>
          <type_bind type="out_t" set="OUT"/>
          <type_bind type="in_t" set="IN"/>
          <type_bind type="in_zp_t" set="IN" access_elem_type="in_t"/>
        </typesupport>
      </operator>
    </operatorgroup>
    <operatorgroup name="data-layout">
      <operator>
        <name>FLIP</name>
        <arguments>
          <argument category="input" name="input" type="tensor_t" shape="shape" tensor-element-type="in_out_t">
            <description>Any tensor</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument category="output" name="output" type="tensor_t" shape="shape" tensor-element-type="in_out_t">
            <description>The same, back to front</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types>
          <type name="in_out_t"/>
        </types>
        <typesupport mode="truth" in_out_t="bool_t" version_added="1.0">
          <op_profile name="PRO-INT"/>
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="words" in_out_t="i16_t" version_added="1.0">
          <op_profile name="EXT-INT16"/>
        </typesupport>
      </operator>
    </operatorgroup>
  </operators>
  <enum name="edge_mode_t" description="Ways to extend an image">
    <enumval value="1" name="REPEAT" description="Copy the last pixel"/>
    <enumval value="2" name="MIRROR" description="Reflect" extension="EXT-INT16"/>
  </enum>
</tosa>
