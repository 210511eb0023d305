<?xml version="1.0" encoding="UTF-8"?>
<!--
  An unofficial restatement of the facts of the TOSA specification, draft 1.1: upstream commit d4140f07.
  Descriptions, mode labels and set names are tosagen's own. Where upstream looks mistaken, this file follows it;
  "tosagen lint" lists those places.
-->
<tosa>
  <version major="1" minor="1" patch="0" draft="true"/>
  <profiles>
    <profile name="PRO-INT" profile="Integer" status="Complete" description="Quantized networks, computed in whole numbers"/>
    <profile name="PRO-FP" profile="Floating-Point" status="Complete" description="Networks computed in half or single precision"/>
  </profiles>
  <profile_extensions>
    <profile_extension name="EXT-INT64" status="Experimental" description="Values and indices of 64 bits">
      <profile_supported>PRO-INT</profile_supported>
      <profile_supported>PRO-FP</profile_supported>
    </profile_extension>
    <profile_extension name="EXT-INT16" status="Complete" description="Activations of 16 bits, with sums of 48">
      <profile_supported>PRO-INT</profile_supported>
    </profile_extension>
    <profile_extension name="EXT-INT4" status="Complete" description="Convolution weights of 4 bits">
      <profile_supported>PRO-INT</profile_supported>
    </profile_extension>
    <profile_extension name="EXT-BF16" status="Experimental" description="The bfloat16 type">
      <profile_supported>PRO-FP</profile_supported>
    </profile_extension>
    <profile_extension name="EXT-FP8E4M3" status="Experimental" description="Byte-wide floats with four exponent bits">
      <profile_supported>PRO-FP</profile_supported>
    </profile_extension>
    <profile_extension name="EXT-FP8E5M2" status="Experimental" description="Byte-wide floats with five exponent bits">
      <profile_supported>PRO-FP</profile_supported>
    </profile_extension>
    <profile_extension name="EXT-FFT" status="Complete" description="Fourier transforms in two dimensions">
      <profile_supported>PRO-FP</profile_supported>
    </profile_extension>
    <profile_extension name="EXT-VARIABLE" status="Experimental" description="Tensors that keep their value between runs">
      <profile_supported>PRO-INT</profile_supported>
      <profile_supported>PRO-FP</profile_supported>
    </profile_extension>
    <profile_extension name="EXT-CONTROLFLOW" status="Experimental" description="Branches and loops">
      <profile_supported>PRO-INT</profile_supported>
      <profile_supported>PRO-FP</profile_supported>
    </profile_extension>
    <profile_extension name="EXT-DYNAMIC" status="Experimental" description="Lets constant-only inputs be computed at run time">
      <profile_supported>PRO-INT</profile_supported>
      <profile_supported>PRO-FP</profile_supported>
    </profile_extension>
    <profile_extension name="EXT-DOUBLEROUND" status="Complete" description="The DOUBLE_ROUND mode of RESCALE">
      <profile_supported>PRO-INT</profile_supported>
    </profile_extension>
    <profile_extension name="EXT-INEXACTROUND" status="Experimental" description="The INEXACT_ROUND mode of RESCALE">
      <profile_supported>PRO-INT</profile_supported>
    </profile_extension>
    <profile_extension name="EXT-MX-COMMON" status="Experimental" description="Shared scales, which every block-scaled type needs">
      <profile_supported>PRO-FP</profile_supported>
    </profile_extension>
    <profile_extension name="EXT-MX-FP4E2M1" status="Experimental" description="Block-scaled fp4e2m1 values">
      <profile_supported>PRO-FP</profile_supported>
    </profile_extension>
    <profile_extension name="EXT-MX-FP6E2M3" status="Experimental" description="Block-scaled fp6e2m3 values">
      <profile_supported>PRO-FP</profile_supported>
    </profile_extension>
    <profile_extension name="EXT-MX-FP6E3M2" status="Experimental" description="Block-scaled fp6e3m2 values">
      <profile_supported>PRO-FP</profile_supported>
    </profile_extension>
    <profile_extension name="EXT-MX-FP8E4M3" status="Experimental" description="Block-scaled fp8e4m3 values">
      <profile_supported>PRO-FP</profile_supported>
    </profile_extension>
    <profile_extension name="EXT-MX-FP8E5M2" status="Experimental" description="Block-scaled fp8e5m2 values">
      <profile_supported>PRO-FP</profile_supported>
    </profile_extension>
    <profile_extension name="EXT-MX-INT8" status="Experimental" description="Block-scaled mxint8 values">
      <profile_supported>PRO-FP</profile_supported>
    </profile_extension>
    <profile_extension name="EXT-SHAPE" status="Experimental" description="Arithmetic on shapes">
      <profile_supported>PRO-INT</profile_supported>
      <profile_supported>PRO-FP</profile_supported>
    </profile_extension>
    <profile_extension name="EXT-MXFP-CONV" status="Experimental" description="Convolution with values and scales as separate tensors">
      <profile_supported>PRO-FP</profile_supported>
    </profile_extension>
  </profile_extensions>
  <levels>
    <level name="none" max_rank="32" max_kernel="2147483647" max_stride="2147483647" max_scale="2048" max_log2_size="63" max_nesting="256" max_tensor_list_size="256" max_shape_len="64">As large as the formats permit</level>
    <level name="8K" max_rank="6" max_kernel="8192" max_stride="8192" max_scale="256" max_log2_size="31" max_nesting="6" max_tensor_list_size="64" max_shape_len="16">Enough for frames about 8K wide</level>
  </levels>
  <operators>
    <operatorgroup name="tensor">
      <operator>
        <name>ARGMAX</name>
        <arguments>
          <argument name="input" category="input" type="tensor_t" tensor-element-type="in_t" shape="shape1">
            <description>The values to search</description>
            <levellimit value="rank(shape1)" limit="MAX_RANK"/>
            <rank min="1" max="MAX_RANK"/>
          </argument>
          <argument name="axis" category="attribute" type="i32_t" tensor-element-type="-" shape="-">
            <description>The dimension to search along, counted from 0</description>
          </argument>
          <argument name="nan_mode" category="attribute" type="nan_propagation_mode_t" tensor-element-type="-" shape="-">
            <description>Whether a NaN wins (PROPAGATE, the default) or is skipped (IGNORE); no effect on integers</description>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="out_t" shape="shape">
            <description>Where each largest value stands; lacks the searched dimension</description>
            <rank min="0" max="MAX_RANK - 1"/>
          </argument>
        </arguments>
        <types><type name="in_t"/><type name="out_t"/></types>
        <typesupport mode="i8 into i32" version_added="1.0" in_t="i8_t" out_t="i32_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i16 into i32" version_added="1.0" in_t="i16_t" out_t="i32_t">
          <op_profile name="EXT-INT16"/>
        </typesupport>
        <typesupport mode="i8 into i64" version_added="1.1" in_t="i8_t" out_t="i64_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="i16 into i64" version_added="1.1" in_t="i16_t" out_t="i64_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="i32 into i64" version_added="1.1" in_t="i32_t" out_t="i64_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="i64" version_added="1.1" in_t="i64_t" out_t="i64_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp8e4m3 into i32" version_added="1.0" in_t="fp8e4m3_t" out_t="i32_t">
          <op_profile name="EXT-FP8E4M3"/>
        </typesupport>
        <typesupport mode="fp8e5m2 into i32" version_added="1.0" in_t="fp8e5m2_t" out_t="i32_t">
          <op_profile name="EXT-FP8E5M2"/>
        </typesupport>
        <typesupport mode="fp16 into i32" version_added="1.0" in_t="fp16_t" out_t="i32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16 into i32" version_added="1.0" in_t="bf16_t" out_t="i32_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32 into i32" version_added="1.0" in_t="fp32_t" out_t="i32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="fp8e4m3 into i64" version_added="1.1" in_t="fp8e4m3_t" out_t="i64_t">
          <op_profile name="EXT-FP8E4M3" and_name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp8e5m2 into i64" version_added="1.1" in_t="fp8e5m2_t" out_t="i64_t">
          <op_profile name="EXT-FP8E5M2" and_name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp16 into i64" version_added="1.1" in_t="fp16_t" out_t="i64_t">
          <op_profile name="PRO-FP" and_name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="bf16 into i64" version_added="1.1" in_t="bf16_t" out_t="i64_t">
          <op_profile name="EXT-BF16" and_name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp32 into i64" version_added="1.1" in_t="fp32_t" out_t="i64_t">
          <op_profile name="PRO-FP" and_name="EXT-INT64"/>
        </typesupport>
      </operator>
      <operator>
        <name>ARGMIN</name>
        <arguments>
          <argument name="input" category="input" type="tensor_t" tensor-element-type="in_t" shape="shape1">
            <description>The values to search</description>
            <levellimit value="rank(shape1)" limit="MAX_RANK"/>
            <rank min="1" max="MAX_RANK"/>
          </argument>
          <argument name="axis" category="attribute" type="i32_t" tensor-element-type="-" shape="-">
            <description>The dimension to search along, counted from 0</description>
          </argument>
          <argument name="nan_mode" category="attribute" type="nan_propagation_mode_t" tensor-element-type="-" shape="-">
            <description>Whether a NaN wins (PROPAGATE, the default) or is skipped (IGNORE); no effect on integers</description>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="out_t" shape="shape">
            <description>Where each smallest value stands; lacks the searched dimension</description>
            <rank min="0" max="MAX_RANK - 1"/>
          </argument>
        </arguments>
        <types><type name="in_t"/><type name="out_t"/></types>
        <typesupport mode="i8 into i32" version_added="1.1" in_t="i8_t" out_t="i32_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i16 into i32" version_added="1.1" in_t="i16_t" out_t="i32_t">
          <op_profile name="EXT-INT16"/>
        </typesupport>
        <typesupport mode="i8 into i64" version_added="1.1" in_t="i8_t" out_t="i64_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="i16 into i64" version_added="1.1" in_t="i16_t" out_t="i64_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="i32 into i64" version_added="1.1" in_t="i32_t" out_t="i64_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="i64" version_added="1.1" in_t="i64_t" out_t="i64_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp8e4m3 into i32" version_added="1.1" in_t="fp8e4m3_t" out_t="i32_t">
          <op_profile name="EXT-FP8E4M3"/>
        </typesupport>
        <typesupport mode="fp8e5m2 into i32" version_added="1.1" in_t="fp8e5m2_t" out_t="i32_t">
          <op_profile name="EXT-FP8E5M2"/>
        </typesupport>
        <typesupport mode="fp16 into i32" version_added="1.1" in_t="fp16_t" out_t="i32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16 into i32" version_added="1.1" in_t="bf16_t" out_t="i32_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32 into i32" version_added="1.1" in_t="fp32_t" out_t="i32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="fp8e4m3 into i64" version_added="1.1" in_t="fp8e4m3_t" out_t="i64_t">
          <op_profile name="EXT-FP8E4M3" and_name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp8e5m2 into i64" version_added="1.1" in_t="fp8e5m2_t" out_t="i64_t">
          <op_profile name="EXT-FP8E5M2" and_name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp16 into i64" version_added="1.1" in_t="fp16_t" out_t="i64_t">
          <op_profile name="PRO-FP" and_name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="bf16 into i64" version_added="1.1" in_t="bf16_t" out_t="i64_t">
          <op_profile name="EXT-BF16" and_name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp32 into i64" version_added="1.1" in_t="fp32_t" out_t="i64_t">
          <op_profile name="PRO-FP" and_name="EXT-INT64"/>
        </typesupport>
      </operator>
      <operator>
        <name>AVG_POOL2D</name>
        <arguments>
          <argument name="input" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="[N,IH,IW,C]">
            <description>Images, channels last</description>
            <rank min="4" max="4"/>
          </argument>
          <argument name="input_zp" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="[1]">
            <description>Subtracted from the input; 0 unless its type is i8_t</description>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="output_zp" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="[1]">
            <description>Added to the result; 0 unless its type is i8_t</description>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="kernel" category="attribute" type="tensor_t" tensor-element-type="i32_t" shape="[2]">
            <description>The window: [kernel_y, kernel_x]</description>
            <levellimit value="kernel_y" limit="MAX_KERNEL"/>
            <levellimit value="kernel_x" limit="MAX_KERNEL"/>
            <rank min="1" max="1"/>
          </argument>
          <argument name="stride" category="attribute" type="tensor_t" tensor-element-type="i32_t" shape="[2]">
            <description>The step between windows: [stride_y, stride_x]</description>
            <levellimit value="stride_y" limit="MAX_STRIDE"/>
            <levellimit value="stride_x" limit="MAX_STRIDE"/>
            <rank min="1" max="1"/>
          </argument>
          <argument name="pad" category="attribute" type="tensor_t" tensor-element-type="i32_t" shape="[4]">
            <description>The border around the input: [pad_top, pad_bottom, pad_left, pad_right]</description>
            <levellimit value="pad_top" limit="MAX_KERNEL"/>
            <levellimit value="pad_bottom" limit="MAX_KERNEL"/>
            <levellimit value="pad_left" limit="MAX_KERNEL"/>
            <levellimit value="pad_right" limit="MAX_KERNEL"/>
            <rank min="1" max="1"/>
          </argument>
          <argument name="acc_type" category="attribute" type="acc_type_t" tensor-element-type="-" shape="-">
            <description>Names the type that the row gives acc_t</description>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="[N,OH,OW,C]">
            <description>The mean of each window</description>
            <rank min="4" max="4"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/><type name="acc_t"/></types>
        <typesupport mode="i8, summed in i32" version_added="1.0" in_out_t="i8_t" acc_t="i32_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i16, summed in i32" version_added="1.0" in_out_t="i16_t" acc_t="i32_t">
          <op_profile name="EXT-INT16"/>
        </typesupport>
        <typesupport mode="fp8e4m3, summed in fp16" version_added="1.0" in_out_t="fp8e4m3_t" acc_t="fp16_t">
          <op_profile name="EXT-FP8E4M3"/>
        </typesupport>
        <typesupport mode="fp8e5m2, summed in fp16" version_added="1.0" in_out_t="fp8e5m2_t" acc_t="fp16_t">
          <op_profile name="EXT-FP8E5M2"/>
        </typesupport>
        <typesupport mode="fp16, summed in fp16" version_added="1.0" in_out_t="fp16_t" acc_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="fp16, summed in fp32" version_added="1.0" in_out_t="fp16_t" acc_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16, summed in fp32" version_added="1.0" in_out_t="bf16_t" acc_t="fp32_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32, summed in fp32" version_added="1.0" in_out_t="fp32_t" acc_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
      <operator>
        <name>AVG_POOL2D_ADAPTIVE</name>
        <arguments>
          <argument name="input" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="[N,IH,IW,C]">
            <description>Images, channels last</description>
            <rank min="4" max="4"/>
          </argument>
          <argument name="input_zp" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="[1]">
            <description>Subtracted from the input; 0 unless its type is i8_t</description>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="output_zp" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="[1]">
            <description>Added to the result; 0 unless its type is i8_t</description>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="kernel" category="input" type="shape_t" tensor-element-type="-" shape="[2]">
            <description>The window: [kernel_y, kernel_x]</description>
            <levellimit value="kernel_y" limit="MAX_KERNEL"/>
            <levellimit value="kernel_x" limit="MAX_KERNEL"/>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="stride" category="input" type="shape_t" tensor-element-type="-" shape="[2]">
            <description>The step between windows: [stride_y, stride_x]</description>
            <levellimit value="stride_y" limit="MAX_STRIDE"/>
            <levellimit value="stride_x" limit="MAX_STRIDE"/>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="pad" category="input" type="shape_t" tensor-element-type="-" shape="[4]">
            <description>The border around the input: [pad_top, pad_bottom, pad_left, pad_right]</description>
            <levellimit value="pad_top" limit="MAX_KERNEL"/>
            <levellimit value="pad_bottom" limit="MAX_KERNEL"/>
            <levellimit value="pad_left" limit="MAX_KERNEL"/>
            <levellimit value="pad_right" limit="MAX_KERNEL"/>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="acc_type" category="attribute" type="acc_type_t" tensor-element-type="-" shape="-">
            <description>Names the type that the row gives acc_t</description>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="[N,OH,OW,C]">
            <description>The mean of each window</description>
            <rank min="4" max="4"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/><type name="acc_t"/></types>
        <typesupport mode="i8, summed in i32" version_added="1.1" in_out_t="i8_t" acc_t="i32_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i16, summed in i32" version_added="1.1" in_out_t="i16_t" acc_t="i32_t">
          <op_profile name="EXT-INT16"/>
        </typesupport>
        <typesupport mode="fp8e4m3, summed in fp16" version_added="1.1" in_out_t="fp8e4m3_t" acc_t="fp16_t">
          <op_profile name="EXT-FP8E4M3"/>
        </typesupport>
        <typesupport mode="fp8e5m2, summed in fp16" version_added="1.1" in_out_t="fp8e5m2_t" acc_t="fp16_t">
          <op_profile name="EXT-FP8E5M2"/>
        </typesupport>
        <typesupport mode="fp16, summed in fp16" version_added="1.1" in_out_t="fp16_t" acc_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="fp16, summed in fp32" version_added="1.1" in_out_t="fp16_t" acc_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16, summed in fp32" version_added="1.1" in_out_t="bf16_t" acc_t="fp32_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32, summed in fp32" version_added="1.1" in_out_t="fp32_t" acc_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
      <operator>
        <name>CONV2D</name>
        <arguments>
          <argument name="input" category="input" type="tensor_t" tensor-element-type="in_t" shape="[N,IH,IW,IC]">
            <description>Images, channels last</description>
            <rank min="4" max="4"/>
          </argument>
          <argument name="weight" category="input" type="tensor_t" tensor-element-type="weight_t" shape="[OC,KH,KW,IC]">
            <description>The filters</description>
            <levellimit value="dilation_y * KH" limit="MAX_KERNEL"/>
            <levellimit value="dilation_x * KW" limit="MAX_KERNEL"/>
            <rank min="4" max="4"/>
          </argument>
          <argument name="bias" category="input" type="tensor_t" tensor-element-type="out_t" shape="[BC]">
            <description>Added to each output channel; BC is their number, or 1 for one shared value</description>
            <rank min="1" max="1"/>
          </argument>
          <argument name="input_zp" category="input" type="tensor_t" tensor-element-type="in_zp_t" shape="[1]">
            <description>Subtracted from the input; 0 unless its type is i8_t</description>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="weight_zp" category="input" type="tensor_t" tensor-element-type="weight_zp_t" shape="[1]">
            <description>Subtracted from the weights; 0 unless its type is i8_t</description>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="pad" category="attribute" type="tensor_t" tensor-element-type="i32_t" shape="[4]">
            <description>The border around the input: [pad_top, pad_bottom, pad_left, pad_right]</description>
            <levellimit value="pad_top" limit="MAX_KERNEL"/>
            <levellimit value="pad_bottom" limit="MAX_KERNEL"/>
            <levellimit value="pad_left" limit="MAX_KERNEL"/>
            <levellimit value="pad_right" limit="MAX_KERNEL"/>
            <rank min="1" max="1"/>
          </argument>
          <argument name="stride" category="attribute" type="tensor_t" tensor-element-type="i32_t" shape="[2]">
            <description>The step between windows: [stride_y, stride_x]</description>
            <levellimit value="stride_y" limit="MAX_STRIDE"/>
            <levellimit value="stride_x" limit="MAX_STRIDE"/>
            <rank min="1" max="1"/>
          </argument>
          <argument name="dilation" category="attribute" type="tensor_t" tensor-element-type="i32_t" shape="[2]">
            <description>The step between taps of a filter: [dilation_y, dilation_x]</description>
            <rank min="1" max="1"/>
          </argument>
          <argument name="acc_type" category="attribute" type="acc_type_t" tensor-element-type="-" shape="-">
            <description>Names the type that the row gives acc_t</description>
          </argument>
          <argument name="local_bound" category="attribute" type="bool_t" tensor-element-type="-" shape="-" optional="true">
            <description>True demands the accuracy of a direct dot product; false, the default, admits faster transforms</description>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="out_t" shape="[N,OH,OW,OC]">
            <description>One channel for each filter</description>
            <rank min="4" max="4"/>
          </argument>
        </arguments>
        <types><type name="in_t"/><type name="weight_t"/><type name="out_t"/><type name="acc_t"/><type name="in_zp_t"/><type name="weight_zp_t"/></types>
        <typesupport mode="i8 into i32, summed in i32" version_added="1.0" in_t="i8_t" weight_t="i8_t" out_t="i32_t" acc_t="i32_t" in_zp_t="i8_t" weight_zp_t="i8_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i8 by i4 into i32, summed in i32" version_added="1.0" in_t="i8_t" weight_t="i4_t" out_t="i32_t" acc_t="i32_t" in_zp_t="i8_t" weight_zp_t="i4_t">
          <op_profile name="EXT-INT4"/>
        </typesupport>
        <typesupport mode="i16 by i8 into i48, summed in i48" version_added="1.0" in_t="i16_t" weight_t="i8_t" out_t="i48_t" acc_t="i48_t" in_zp_t="i16_t" weight_zp_t="i8_t">
          <op_profile name="EXT-INT16"/>
        </typesupport>
        <typesupport mode="fp8e4m3 into fp16, summed in fp16" version_added="1.0" in_t="fp8e4m3_t" weight_t="fp8e4m3_t" out_t="fp16_t" acc_t="fp16_t" in_zp_t="fp8e4m3_t" weight_zp_t="fp8e4m3_t">
          <op_profile name="EXT-FP8E4M3"/>
        </typesupport>
        <typesupport mode="fp8e5m2 into fp16, summed in fp16" version_added="1.0" in_t="fp8e5m2_t" weight_t="fp8e5m2_t" out_t="fp16_t" acc_t="fp16_t" in_zp_t="fp8e5m2_t" weight_zp_t="fp8e5m2_t">
          <op_profile name="EXT-FP8E5M2"/>
        </typesupport>
        <typesupport mode="fp16, summed in fp16" version_added="1.0" in_t="fp16_t" weight_t="fp16_t" out_t="fp16_t" acc_t="fp16_t" in_zp_t="fp16_t" weight_zp_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="fp16, summed in fp32" version_added="1.0" in_t="fp16_t" weight_t="fp16_t" out_t="fp16_t" acc_t="fp32_t" in_zp_t="fp16_t" weight_zp_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16, summed in fp32" version_added="1.0" in_t="bf16_t" weight_t="bf16_t" out_t="bf16_t" acc_t="fp32_t" in_zp_t="bf16_t" weight_zp_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32, summed in fp32" version_added="1.0" in_t="fp32_t" weight_t="fp32_t" out_t="fp32_t" acc_t="fp32_t" in_zp_t="fp32_t" weight_zp_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="up to fp16 into fp16, summed in fp16 or fp32" version_added="1.1" out_t="fp16_t">
          <op_profile name="DEDUCE-EXT" and_name="PRO-FP"/>
          <type_set name="UP_TO_FP16" values="fp8e4m3_t fp8e5m2_t fp16_t bs32_fp8ue8m0_set_t"/>
          <type_set name="FP16_OR_FP32" values="fp16_t fp32_t"/>
          <type_bind type="in_t" set="UP_TO_FP16"/>
          <type_bind type="weight_t" set="UP_TO_FP16"/>
          <type_bind type="in_zp_t" set="UP_TO_FP16" access_elem_type="in_t"/>
          <type_bind type="weight_zp_t" set="UP_TO_FP16" access_elem_type="weight_t"/>
          <type_bind type="acc_t" set="FP16_OR_FP32"/>
        </typesupport>
        <typesupport mode="up to bf16 into bf16, summed in bf16 or fp32" version_added="1.1" out_t="bf16_t">
          <op_profile name="DEDUCE-EXT"/>
          <type_set name="UP_TO_BF16" values="fp8e4m3_t fp8e5m2_t bf16_t bs32_fp8ue8m0_set_t"/>
          <type_set name="BF16_OR_FP32" values="bf16_t fp32_t"/>
          <type_bind type="in_t" set="UP_TO_BF16"/>
          <type_bind type="weight_t" set="UP_TO_BF16"/>
          <type_bind type="in_zp_t" set="UP_TO_BF16" access_elem_type="in_t"/>
          <type_bind type="weight_zp_t" set="UP_TO_BF16" access_elem_type="weight_t"/>
          <type_bind type="acc_t" set="BF16_OR_FP32"/>
        </typesupport>
        <typesupport mode="any float into fp32, summed in fp32" version_added="1.1" out_t="fp32_t" acc_t="fp32_t">
          <op_profile name="DEDUCE-EXT" and_name="PRO-FP"/>
          <type_set name="ANY_FLOAT" values="fp8e4m3_t fp8e5m2_t fp16_t bf16_t fp32_t bs32_fp8ue8m0_set_t"/>
          <type_bind type="in_t" set="ANY_FLOAT"/>
          <type_bind type="weight_t" set="ANY_FLOAT"/>
          <type_bind type="in_zp_t" set="ANY_FLOAT" access_elem_type="in_t"/>
          <type_bind type="weight_zp_t" set="ANY_FLOAT" access_elem_type="weight_t"/>
        </typesupport>
      </operator>
      <operator>
        <name>CONV2D_BLOCK_SCALED</name>
        <arguments>
          <argument name="input_data" category="input" type="tensor_t" tensor-element-type="in_t" shape="[N,IH,IW,IC]">
            <description>Images before scaling, channels last</description>
            <rank min="4" max="4"/>
          </argument>
          <argument name="input_scale" category="input" type="tensor_t" tensor-element-type="scale_t" shape="[N,IH,IW,IC/block_size]">
            <description>One scale for each block of input_data</description>
            <rank min="4" max="4"/>
          </argument>
          <argument name="weight_data" category="input" type="tensor_t" tensor-element-type="weight_t" shape="[OC,KH,KW,IC]">
            <description>The filters before scaling</description>
            <levellimit value="dilation_y * KH" limit="MAX_KERNEL"/>
            <levellimit value="dilation_x * KW" limit="MAX_KERNEL"/>
            <rank min="4" max="4"/>
          </argument>
          <argument name="weight_scale" category="input" type="tensor_t" tensor-element-type="scale_t" shape="[OC,KH,KW,IC/block_size]">
            <description>One scale for each block of weight_data</description>
            <rank min="4" max="4"/>
          </argument>
          <argument name="bias" category="input" type="tensor_t" tensor-element-type="out_t" shape="[BC]">
            <description>Added to each output channel; BC is their number, or 1 for one shared value</description>
            <rank min="1" max="1"/>
          </argument>
          <argument name="pad" category="input" type="shape_t" tensor-element-type="-" shape="[4]">
            <description>The border around the input: [pad_top, pad_bottom, pad_left, pad_right]</description>
            <levellimit value="pad_top" limit="MAX_KERNEL"/>
            <levellimit value="pad_bottom" limit="MAX_KERNEL"/>
            <levellimit value="pad_left" limit="MAX_KERNEL"/>
            <levellimit value="pad_right" limit="MAX_KERNEL"/>
            <rank min="1" max="1"/>
            <ctc><op_profile name="EXT-MXFP-CONV"/></ctc>
          </argument>
          <argument name="stride" category="input" type="shape_t" tensor-element-type="-" shape="[2]">
            <description>The step between windows: [stride_y, stride_x]</description>
            <levellimit value="stride_y" limit="MAX_STRIDE"/>
            <levellimit value="stride_x" limit="MAX_STRIDE"/>
            <rank min="1" max="1"/>
            <ctc><op_profile name="EXT-MXFP-CONV"/></ctc>
          </argument>
          <argument name="dilation" category="input" type="shape_t" tensor-element-type="-" shape="[2]">
            <description>The step between taps of a filter: [dilation_y, dilation_x]</description>
            <rank min="1" max="1"/>
            <ctc><op_profile name="EXT-MXFP-CONV"/></ctc>
          </argument>
          <argument name="block_size" category="attribute" type="block_size_t" tensor-element-type="-" shape="-">
            <description>How many values along the last dimension share a scale</description>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="out_t" shape="[N,OH,OW,OC]">
            <description>One channel for each filter</description>
            <rank min="4" max="4"/>
          </argument>
        </arguments>
        <types><type name="in_t"/><type name="scale_t"/><type name="weight_t"/><type name="out_t"/></types>
        <typesupport mode="fp4e2m1 into fp32, scaled" version_added="1.1" in_t="fp4e2m1_t" scale_t="fp8ue8m0_t" weight_t="fp4e2m1_t" out_t="fp32_t">
          <op_profile name="EXT-MXFP-CONV" and_name="EXT-MX-FP4E2M1" and_name2="EXT-MX-COMMON"/>
        </typesupport>
        <typesupport mode="fp6e2m3 into fp32, scaled" version_added="1.1" in_t="fp6e2m3_t" scale_t="fp8ue8m0_t" weight_t="fp6e2m3_t" out_t="fp32_t">
          <op_profile name="EXT-MXFP-CONV" and_name="EXT-MX-FP6E2M3" and_name2="EXT-MX-COMMON"/>
        </typesupport>
        <typesupport mode="fp6e3m2 into fp32, scaled" version_added="1.1" in_t="fp6e3m2_t" scale_t="fp8ue8m0_t" weight_t="fp6e3m2_t" out_t="fp32_t">
          <op_profile name="EXT-MXFP-CONV" and_name="EXT-MX-FP6E3M2" and_name2="EXT-MX-COMMON"/>
        </typesupport>
        <typesupport mode="fp8e4m3 into fp32, scaled" version_added="1.1" in_t="fp8e4m3_t" scale_t="fp8ue8m0_t" weight_t="fp8e4m3_t" out_t="fp32_t">
          <op_profile name="EXT-MXFP-CONV" and_name="EXT-MX-FP8E4M3" and_name2="EXT-MX-COMMON"/>
        </typesupport>
        <typesupport mode="fp8e5m2 into fp32, scaled" version_added="1.1" in_t="fp8e5m2_t" scale_t="fp8ue8m0_t" weight_t="fp8e5m2_t" out_t="fp32_t">
          <op_profile name="EXT-MXFP-CONV" and_name="EXT-MX-FP8E5M2" and_name2="EXT-MX-COMMON"/>
        </typesupport>
      </operator>
      <operator>
        <name>CONV3D</name>
        <arguments>
          <argument name="input" category="input" type="tensor_t" tensor-element-type="in_t" shape="[N,ID,IH,IW,IC]">
            <description>Volumes, channels last</description>
            <rank min="5" max="5"/>
          </argument>
          <argument name="weight" category="input" type="tensor_t" tensor-element-type="weight_t" shape="[OC,KD,KH,KW,IC]">
            <description>The filters</description>
            <levellimit value="dilation_d * KD" limit="MAX_KERNEL"/>
            <levellimit value="dilation_y * KH" limit="MAX_KERNEL"/>
            <levellimit value="dilation_x * KW" limit="MAX_KERNEL"/>
            <rank min="5" max="5"/>
          </argument>
          <argument name="bias" category="input" type="tensor_t" tensor-element-type="out_t" shape="[BC]">
            <description>Added to each output channel; BC is their number, or 1 for one shared value</description>
            <rank min="1" max="1"/>
          </argument>
          <argument name="input_zp" category="input" type="tensor_t" tensor-element-type="in_zp_t" shape="[1]">
            <description>Subtracted from the input; 0 unless its type is i8_t</description>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="weight_zp" category="input" type="tensor_t" tensor-element-type="weight_zp_t" shape="[1]">
            <description>Subtracted from the weights; 0 unless its type is i8_t</description>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="pad" category="attribute" type="tensor_t" tensor-element-type="i32_t" shape="[6]">
            <description>The border around the input: [pad_d0, pad_d1, pad_top, pad_bottom, pad_left, pad_right]</description>
            <levellimit value="pad_d0" limit="MAX_KERNEL"/>
            <levellimit value="pad_d1" limit="MAX_KERNEL"/>
            <levellimit value="pad_top" limit="MAX_KERNEL"/>
            <levellimit value="pad_bottom" limit="MAX_KERNEL"/>
            <levellimit value="pad_left" limit="MAX_KERNEL"/>
            <levellimit value="pad_right" limit="MAX_KERNEL"/>
            <rank min="1" max="1"/>
          </argument>
          <argument name="stride" category="attribute" type="tensor_t" tensor-element-type="i32_t" shape="[3]">
            <description>The step between windows: [stride_d, stride_y, stride_x]</description>
            <levellimit value="stride_y" limit="MAX_STRIDE"/>
            <levellimit value="stride_x" limit="MAX_STRIDE"/>
            <levellimit value="stride_d" limit="MAX_STRIDE"/>
            <rank min="1" max="1"/>
          </argument>
          <argument name="dilation" category="attribute" type="tensor_t" tensor-element-type="i32_t" shape="[3]">
            <description>The step between taps of a filter: [dilation_d, dilation_y, dilation_x]</description>
            <rank min="1" max="1"/>
          </argument>
          <argument name="acc_type" category="attribute" type="acc_type_t" tensor-element-type="-" shape="-">
            <description>Names the type that the row gives acc_t</description>
          </argument>
          <argument name="local_bound" category="attribute" type="bool_t" tensor-element-type="-" shape="-" optional="true">
            <description>True demands the accuracy of a direct dot product; false, the default, admits faster transforms</description>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="out_t" shape="[N,OD,OH,OW,OC]">
            <description>One channel for each filter</description>
            <rank min="5" max="5"/>
          </argument>
        </arguments>
        <types><type name="in_t"/><type name="weight_t"/><type name="out_t"/><type name="acc_t"/><type name="in_zp_t"/><type name="weight_zp_t"/></types>
        <typesupport mode="i8 into i32, summed in i32" version_added="1.0" in_t="i8_t" weight_t="i8_t" out_t="i32_t" acc_t="i32_t" in_zp_t="i8_t" weight_zp_t="i8_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i8 by i4 into i32, summed in i32" version_added="1.0" in_t="i8_t" weight_t="i4_t" out_t="i32_t" acc_t="i32_t" in_zp_t="i8_t" weight_zp_t="i4_t">
          <op_profile name="EXT-INT4"/>
        </typesupport>
        <typesupport mode="i16 by i8 into i48, summed in i48" version_added="1.0" in_t="i16_t" weight_t="i8_t" out_t="i48_t" acc_t="i48_t" in_zp_t="i16_t" weight_zp_t="i8_t">
          <op_profile name="EXT-INT16"/>
        </typesupport>
        <typesupport mode="fp8e4m3 into fp16, summed in fp16" version_added="1.0" in_t="fp8e4m3_t" weight_t="fp8e4m3_t" out_t="fp16_t" acc_t="fp16_t" in_zp_t="fp8e4m3_t" weight_zp_t="fp8e4m3_t">
          <op_profile name="EXT-FP8E4M3"/>
        </typesupport>
        <typesupport mode="fp8e5m2 into fp16, summed in fp16" version_added="1.0" in_t="fp8e5m2_t" weight_t="fp8e5m2_t" out_t="fp16_t" acc_t="fp16_t" in_zp_t="fp8e5m2_t" weight_zp_t="fp8e5m2_t">
          <op_profile name="EXT-FP8E5M2"/>
        </typesupport>
        <typesupport mode="fp16, summed in fp16" version_added="1.0" in_t="fp16_t" weight_t="fp16_t" out_t="fp16_t" acc_t="fp16_t" in_zp_t="fp16_t" weight_zp_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="fp16, summed in fp32" version_added="1.0" in_t="fp16_t" weight_t="fp16_t" out_t="fp16_t" acc_t="fp32_t" in_zp_t="fp16_t" weight_zp_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16, summed in fp32" version_added="1.0" in_t="bf16_t" weight_t="bf16_t" out_t="bf16_t" acc_t="fp32_t" in_zp_t="bf16_t" weight_zp_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32, summed in fp32" version_added="1.0" in_t="fp32_t" weight_t="fp32_t" out_t="fp32_t" acc_t="fp32_t" in_zp_t="fp32_t" weight_zp_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="up to fp16 into fp16, summed in fp16 or fp32" version_added="1.1" out_t="fp16_t">
          <op_profile name="DEDUCE-EXT" and_name="PRO-FP"/>
          <type_set name="UP_TO_FP16" values="fp8e4m3_t fp8e5m2_t fp16_t bs32_fp8ue8m0_set_t"/>
          <type_set name="FP16_OR_FP32" values="fp16_t fp32_t"/>
          <type_bind type="in_t" set="UP_TO_FP16"/>
          <type_bind type="weight_t" set="UP_TO_FP16"/>
          <type_bind type="in_zp_t" set="UP_TO_FP16" access_elem_type="in_t"/>
          <type_bind type="weight_zp_t" set="UP_TO_FP16" access_elem_type="weight_t"/>
          <type_bind type="acc_t" set="FP16_OR_FP32"/>
        </typesupport>
        <typesupport mode="up to bf16 into bf16, summed in bf16 or fp32" version_added="1.1" out_t="bf16_t">
          <op_profile name="DEDUCE-EXT"/>
          <type_set name="UP_TO_BF16" values="fp8e4m3_t fp8e5m2_t bf16_t bs32_fp8ue8m0_set_t"/>
          <type_set name="BF16_OR_FP32" values="bf16_t fp32_t"/>
          <type_bind type="in_t" set="UP_TO_BF16"/>
          <type_bind type="weight_t" set="UP_TO_BF16"/>
          <type_bind type="in_zp_t" set="UP_TO_BF16" access_elem_type="in_t"/>
          <type_bind type="weight_zp_t" set="UP_TO_BF16" access_elem_type="weight_t"/>
          <type_bind type="acc_t" set="BF16_OR_FP32"/>
        </typesupport>
        <typesupport mode="any float into fp32, summed in fp32" version_added="1.1" out_t="fp32_t" acc_t="fp32_t">
          <op_profile name="DEDUCE-EXT" and_name="PRO-FP"/>
          <type_set name="ANY_FLOAT" values="fp8e4m3_t fp8e5m2_t fp16_t bf16_t fp32_t bs32_fp8ue8m0_set_t"/>
          <type_bind type="in_t" set="ANY_FLOAT"/>
          <type_bind type="weight_t" set="ANY_FLOAT"/>
          <type_bind type="in_zp_t" set="ANY_FLOAT" access_elem_type="in_t"/>
          <type_bind type="weight_zp_t" set="ANY_FLOAT" access_elem_type="weight_t"/>
        </typesupport>
      </operator>
      <operator>
        <name>DEPTHWISE_CONV2D</name>
        <arguments>
          <argument name="input" category="input" type="tensor_t" tensor-element-type="in_t" shape="[N,IH,IW,C]">
            <description>Images, channels last</description>
            <rank min="4" max="4"/>
          </argument>
          <argument name="weight" category="input" type="tensor_t" tensor-element-type="weight_t" shape="[KH,KW,C,M]">
            <description>M filters for each channel</description>
            <levellimit value="dilation_y * KH" limit="MAX_KERNEL"/>
            <levellimit value="dilation_x * KW" limit="MAX_KERNEL"/>
            <rank min="4" max="4"/>
          </argument>
          <argument name="bias" category="input" type="tensor_t" tensor-element-type="out_t" shape="[BC]">
            <description>Added to each output channel; BC is their number, or 1 for one shared value</description>
            <rank min="1" max="1"/>
          </argument>
          <argument name="input_zp" category="input" type="tensor_t" tensor-element-type="in_t" shape="[1]">
            <description>Subtracted from the input; 0 unless its type is i8_t</description>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="weight_zp" category="input" type="tensor_t" tensor-element-type="weight_t" shape="[1]">
            <description>Subtracted from the weights; 0 unless its type is i8_t</description>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="pad" category="attribute" type="tensor_t" tensor-element-type="i32_t" shape="[4]">
            <description>The border around the input: [pad_top, pad_bottom, pad_left, pad_right]</description>
            <levellimit value="pad_top" limit="MAX_KERNEL"/>
            <levellimit value="pad_bottom" limit="MAX_KERNEL"/>
            <levellimit value="pad_left" limit="MAX_KERNEL"/>
            <levellimit value="pad_right" limit="MAX_KERNEL"/>
            <rank min="1" max="1"/>
          </argument>
          <argument name="stride" category="attribute" type="tensor_t" tensor-element-type="i32_t" shape="[2]">
            <description>The step between windows: [stride_y, stride_x]</description>
            <levellimit value="stride_y" limit="MAX_STRIDE"/>
            <levellimit value="stride_x" limit="MAX_STRIDE"/>
            <rank min="1" max="1"/>
          </argument>
          <argument name="dilation" category="attribute" type="tensor_t" tensor-element-type="i32_t" shape="[2]">
            <description>The step between taps of a filter: [dilation_y, dilation_x]</description>
            <rank min="1" max="1"/>
          </argument>
          <argument name="acc_type" category="attribute" type="acc_type_t" tensor-element-type="-" shape="-">
            <description>Names the type that the row gives acc_t</description>
          </argument>
          <argument name="local_bound" category="attribute" type="bool_t" tensor-element-type="-" shape="-" optional="true">
            <description>True demands the accuracy of a direct dot product; false, the default, admits faster transforms</description>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="out_t" shape="[N,OH,OW,C*M]">
            <description>M channels for each channel of the input</description>
            <rank min="4" max="4"/>
          </argument>
        </arguments>
        <types><type name="in_t"/><type name="weight_t"/><type name="out_t"/><type name="acc_t"/></types>
        <typesupport mode="i8 into i32, summed in i32" version_added="1.0" in_t="i8_t" weight_t="i8_t" out_t="i32_t" acc_t="i32_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i8 by i4 into i32, summed in i32" version_added="1.0" in_t="i8_t" weight_t="i4_t" out_t="i32_t" acc_t="i32_t">
          <op_profile name="EXT-INT4"/>
        </typesupport>
        <typesupport mode="i16 by i8 into i48, summed in i48" version_added="1.0" in_t="i16_t" weight_t="i8_t" out_t="i48_t" acc_t="i48_t">
          <op_profile name="EXT-INT16"/>
        </typesupport>
        <typesupport mode="fp8e4m3 into fp16, summed in fp16" version_added="1.0" in_t="fp8e4m3_t" weight_t="fp8e4m3_t" out_t="fp16_t" acc_t="fp16_t">
          <op_profile name="EXT-FP8E4M3"/>
        </typesupport>
        <typesupport mode="fp8e5m2 into fp16, summed in fp16" version_added="1.0" in_t="fp8e5m2_t" weight_t="fp8e5m2_t" out_t="fp16_t" acc_t="fp16_t">
          <op_profile name="EXT-FP8E5M2"/>
        </typesupport>
        <typesupport mode="fp8e4m3 into fp32, summed in fp32" version_added="1.1" in_t="fp8e4m3_t" weight_t="fp8e4m3_t" out_t="fp32_t" acc_t="fp32_t">
          <op_profile name="EXT-FP8E4M3"/>
        </typesupport>
        <typesupport mode="fp8e5m2 into fp32, summed in fp32" version_added="1.1" in_t="fp8e5m2_t" weight_t="fp8e5m2_t" out_t="fp32_t" acc_t="fp32_t">
          <op_profile name="EXT-FP8E5M2"/>
        </typesupport>
        <typesupport mode="fp16, summed in fp16" version_added="1.0" in_t="fp16_t" weight_t="fp16_t" out_t="fp16_t" acc_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="fp16, summed in fp32" version_added="1.0" in_t="fp16_t" weight_t="fp16_t" out_t="fp16_t" acc_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16, summed in fp32" version_added="1.0" in_t="bf16_t" weight_t="bf16_t" out_t="bf16_t" acc_t="fp32_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32, summed in fp32" version_added="1.0" in_t="fp32_t" weight_t="fp32_t" out_t="fp32_t" acc_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
      <operator>
        <name>FFT2D</name>
        <arguments>
          <argument name="input_real" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="[N,H,W]">
            <description>Real components; both sides are powers of two</description>
            <levellimit value="H" limit="MAX_KERNEL"/>
            <levellimit value="W" limit="MAX_KERNEL"/>
            <rank min="3" max="3"/>
          </argument>
          <argument name="input_imag" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="[N,H,W]">
            <description>Imaginary components</description>
            <rank min="3" max="3"/>
          </argument>
          <argument name="inverse" category="attribute" type="bool_t" tensor-element-type="-" shape="-">
            <description>True to transform back from frequencies</description>
          </argument>
          <argument name="local_bound" category="attribute" type="bool_t" tensor-element-type="-" shape="-" optional="true">
            <description>True demands the accuracy of a direct dot product; false, the default, admits faster transforms</description>
          </argument>
          <argument name="output_real" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="[N,H,W]">
            <description>Real components of the transform</description>
            <rank min="3" max="3"/>
          </argument>
          <argument name="output_imag" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="[N,H,W]">
            <description>Imaginary components of the transform</description>
            <rank min="3" max="3"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="fp32" version_added="1.0" in_out_t="fp32_t">
          <op_profile name="EXT-FFT"/>
        </typesupport>
      </operator>
      <operator>
        <name>MATMUL</name>
        <arguments>
          <argument name="A" category="input" type="tensor_t" tensor-element-type="A_t" shape="A_shape">
            <description>The left matrices, of H by C, after any number of batch dimensions</description>
            <rank min="2" max="MAX_RANK"/>
          </argument>
          <argument name="B" category="input" type="tensor_t" tensor-element-type="B_t" shape="B_shape">
            <description>The right matrices, of C by W, after batch dimensions of their own</description>
            <rank min="2" max="MAX_RANK"/>
          </argument>
          <argument name="A_zp" category="input" type="tensor_t" tensor-element-type="A_t" shape="[1]">
            <description>Subtracted from A; 0 unless its type is i8_t</description>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="B_zp" category="input" type="tensor_t" tensor-element-type="B_t" shape="[1]">
            <description>Subtracted from B; 0 unless its type is i8_t</description>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="out_t" shape="output_shape">
            <description>The product of each pair, of H by W, after the two batches broadcast together</description>
            <rank min="2" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="A_t"/><type name="B_t"/><type name="out_t"/></types>
        <typesupport mode="i8 into i32" version_added="1.0" A_t="i8_t" B_t="i8_t" out_t="i32_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i16 into i48" version_added="1.0" A_t="i16_t" B_t="i16_t" out_t="i48_t">
          <op_profile name="EXT-INT16"/>
        </typesupport>
        <typesupport mode="fp8e4m3 into fp16" version_added="1.0" A_t="fp8e4m3_t" B_t="fp8e4m3_t" out_t="fp16_t">
          <op_profile name="EXT-FP8E4M3"/>
        </typesupport>
        <typesupport mode="fp8e4m3 into fp32" version_added="1.1" A_t="fp8e4m3_t" B_t="fp8e4m3_t" out_t="fp32_t">
          <op_profile name="EXT-FP8E4M3"/>
        </typesupport>
        <typesupport mode="fp8e5m2 into fp16" version_added="1.0" A_t="fp8e5m2_t" B_t="fp8e5m2_t" out_t="fp16_t">
          <op_profile name="EXT-FP8E5M2"/>
        </typesupport>
        <typesupport mode="fp8e5m2 into fp32" version_added="1.1" A_t="fp8e5m2_t" B_t="fp8e5m2_t" out_t="fp32_t">
          <op_profile name="EXT-FP8E5M2"/>
        </typesupport>
        <typesupport mode="fp8e4m3 by fp8e5m2 into fp16" version_added="1.1" A_t="fp8e4m3_t" B_t="fp8e5m2_t" out_t="fp16_t">
          <op_profile name="EXT-FP8E4M3" and_name="EXT-FP8E5M2"/>
        </typesupport>
        <typesupport mode="fp8e4m3 by fp8e5m2 into fp32" version_added="1.1" A_t="fp8e4m3_t" B_t="fp8e5m2_t" out_t="fp32_t">
          <op_profile name="EXT-FP8E4M3" and_name="EXT-FP8E5M2"/>
        </typesupport>
        <typesupport mode="fp8e5m2 by fp8e4m3 into fp16" version_added="1.1" A_t="fp8e5m2_t" B_t="fp8e4m3_t" out_t="fp16_t">
          <op_profile name="EXT-FP8E5M2" and_name="EXT-FP8E4M3"/>
        </typesupport>
        <typesupport mode="fp8e5m2 by fp8e4m3 into fp32" version_added="1.1" A_t="fp8e5m2_t" B_t="fp8e4m3_t" out_t="fp32_t">
          <op_profile name="EXT-FP8E5M2" and_name="EXT-FP8E4M3"/>
        </typesupport>
        <typesupport mode="fp16" version_added="1.0" A_t="fp16_t" B_t="fp16_t" out_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="fp16 into fp32" version_added="1.0" A_t="fp16_t" B_t="fp16_t" out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16 into fp32" version_added="1.0" A_t="bf16_t" B_t="bf16_t" out_t="fp32_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.0" A_t="fp32_t" B_t="fp32_t" out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
      <operator>
        <name>MATMUL_T</name>
        <arguments>
          <argument name="A" category="input" type="tensor_t" tensor-element-type="A_t" shape="A_shape">
            <description>The left matrices, of H by C, after any number of batch dimensions</description>
            <rank min="2" max="MAX_RANK"/>
          </argument>
          <argument name="B" category="input" type="tensor_t" tensor-element-type="B_t" shape="B_shape">
            <description>The right matrices, stored as W by C, after batch dimensions of their own</description>
            <rank min="2" max="MAX_RANK"/>
          </argument>
          <argument name="A_zp" category="input" type="tensor_t" tensor-element-type="A_zp_t" shape="[1]">
            <description>Subtracted from A; 0 unless its type is i8_t</description>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="B_zp" category="input" type="tensor_t" tensor-element-type="B_zp_t" shape="[1]">
            <description>Subtracted from B; 0 unless its type is i8_t</description>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="out_t" shape="output_shape">
            <description>The product of each pair, of H by W, after the two batches broadcast together</description>
            <rank min="2" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="A_t"/><type name="B_t"/><type name="out_t"/><type name="A_zp_t"/><type name="B_zp_t"/></types>
        <typesupport mode="i8 into i32" version_added="1.1" A_t="i8_t" B_t="i8_t" out_t="i32_t" A_zp_t="i8_t" B_zp_t="i8_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i16 into i48" version_added="1.1" A_t="i16_t" B_t="i16_t" out_t="i48_t" A_zp_t="i16_t" B_zp_t="i16_t">
          <op_profile name="EXT-INT16"/>
        </typesupport>
        <typesupport mode="up to bf16 by up to 16 bits into bf16" version_added="1.1" out_t="bf16_t">
          <op_profile name="DEDUCE-EXT"/>
          <type_set name="UP_TO_16_BITS" values="fp8e4m3_t fp8e5m2_t fp16_t bf16_t bs32_fp8ue8m0_set_t"/>
          <type_set name="UP_TO_BF16" values="fp8e4m3_t fp8e5m2_t bf16_t bs32_fp8ue8m0_set_t"/>
          <type_bind type="A_t" set="UP_TO_BF16"/>
          <type_bind type="B_t" set="UP_TO_16_BITS"/>
          <type_bind type="A_zp_t" set="UP_TO_BF16" access_elem_type="A_t"/>
          <type_bind type="B_zp_t" set="UP_TO_16_BITS" access_elem_type="B_t"/>
        </typesupport>
        <typesupport mode="fp16 by up to bf16 into bf16" version_added="1.1" A_t="fp16_t" out_t="bf16_t" A_zp_t="fp16_t">
          <op_profile name="DEDUCE-EXT"/>
          <type_set name="UP_TO_BF16" values="fp8e4m3_t fp8e5m2_t bf16_t bs32_fp8ue8m0_set_t"/>
          <type_bind type="B_t" set="UP_TO_BF16"/>
          <type_bind type="B_zp_t" set="UP_TO_BF16" access_elem_type="B_t"/>
        </typesupport>
        <typesupport mode="any float into fp32" version_added="1.1" out_t="fp32_t">
          <op_profile name="PRO-FP" and_name="DEDUCE-EXT"/>
          <type_set name="ANY_FLOAT" values="fp8e4m3_t fp8e5m2_t fp16_t bf16_t fp32_t bs32_fp8ue8m0_set_t"/>
          <type_bind type="A_t" set="ANY_FLOAT"/>
          <type_bind type="B_t" set="ANY_FLOAT"/>
          <type_bind type="A_zp_t" set="ANY_FLOAT" access_elem_type="A_t"/>
          <type_bind type="B_zp_t" set="ANY_FLOAT" access_elem_type="B_t"/>
        </typesupport>
        <typesupport mode="fp16" version_added="1.1" A_t="fp16_t" B_t="fp16_t" out_t="fp16_t" A_zp_t="fp16_t" B_zp_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
      <operator>
        <name>MATMUL_T_BLOCK_SCALED</name>
        <arguments>
          <argument name="A_data" category="input" type="tensor_t" tensor-element-type="A_t" shape="[N,H,C]">
            <description>The left matrices before scaling</description>
            <rank min="3" max="3"/>
          </argument>
          <argument name="A_scale" category="input" type="tensor_t" tensor-element-type="scale_t" shape="[N,H,C/block_size]">
            <description>One scale for each block of A_data</description>
            <rank min="3" max="3"/>
          </argument>
          <argument name="B_data" category="input" type="tensor_t" tensor-element-type="B_t" shape="[D,W,C]">
            <description>The right matrices, transposed, before scaling</description>
            <rank min="3" max="3"/>
          </argument>
          <argument name="B_scale" category="input" type="tensor_t" tensor-element-type="scale_t" shape="[D,W,C/block_size]">
            <description>One scale for each block of B_data</description>
            <rank min="3" max="3"/>
          </argument>
          <argument name="block_size" category="attribute" type="block_size_t" tensor-element-type="-" shape="-">
            <description>How many values along the last dimension share a scale</description>
          </argument>
          <argument name="output_data" category="output" type="tensor_t" tensor-element-type="out_t" shape="[N,H,W]">
            <description>The product of each pair</description>
            <rank min="3" max="3"/>
          </argument>
        </arguments>
        <types><type name="A_t"/><type name="B_t"/><type name="scale_t"/><type name="out_t"/></types>
        <typesupport mode="fp4e2m1 into fp32, scaled" version_added="1.1" A_t="fp4e2m1_t" B_t="fp4e2m1_t" scale_t="fp8ue8m0_t" out_t="fp32_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP4E2M1"/>
        </typesupport>
        <typesupport mode="fp6e2m3 into fp32, scaled" version_added="1.1" A_t="fp6e2m3_t" B_t="fp6e2m3_t" scale_t="fp8ue8m0_t" out_t="fp32_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP6E2M3"/>
        </typesupport>
        <typesupport mode="fp6e3m2 into fp32, scaled" version_added="1.1" A_t="fp6e3m2_t" B_t="fp6e3m2_t" scale_t="fp8ue8m0_t" out_t="fp32_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP6E3M2"/>
        </typesupport>
        <typesupport mode="fp8e4m3 into fp32, scaled" version_added="1.1" A_t="fp8e4m3_t" B_t="fp8e4m3_t" scale_t="fp8ue8m0_t" out_t="fp32_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP8E4M3"/>
        </typesupport>
        <typesupport mode="fp8e5m2 into fp32, scaled" version_added="1.1" A_t="fp8e5m2_t" B_t="fp8e5m2_t" scale_t="fp8ue8m0_t" out_t="fp32_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP8E5M2"/>
        </typesupport>
        <typesupport mode="mxint8 into fp32, scaled" version_added="1.1" A_t="mxint8_t" B_t="mxint8_t" scale_t="fp8ue8m0_t" out_t="fp32_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-INT8"/>
        </typesupport>
      </operator>
      <operator>
        <name>MAX_POOL2D</name>
        <arguments>
          <argument name="input" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="[N,IH,IW,C]">
            <description>Images, channels last</description>
            <rank min="4" max="4"/>
          </argument>
          <argument name="kernel" category="attribute" type="tensor_t" tensor-element-type="i32_t" shape="[2]">
            <description>The window: [kernel_y, kernel_x]</description>
            <levellimit value="kernel_y" limit="MAX_KERNEL"/>
            <levellimit value="kernel_x" limit="MAX_KERNEL"/>
            <rank min="1" max="1"/>
          </argument>
          <argument name="stride" category="attribute" type="tensor_t" tensor-element-type="i32_t" shape="[2]">
            <description>The step between windows: [stride_y, stride_x]</description>
            <levellimit value="stride_y" limit="MAX_STRIDE"/>
            <levellimit value="stride_x" limit="MAX_STRIDE"/>
            <rank min="1" max="1"/>
          </argument>
          <argument name="pad" category="attribute" type="tensor_t" tensor-element-type="i32_t" shape="[4]">
            <description>The border around the input: [pad_top, pad_bottom, pad_left, pad_right]</description>
            <levellimit value="pad_top" limit="MAX_KERNEL"/>
            <levellimit value="pad_bottom" limit="MAX_KERNEL"/>
            <levellimit value="pad_left" limit="MAX_KERNEL"/>
            <levellimit value="pad_right" limit="MAX_KERNEL"/>
            <rank min="1" max="1"/>
          </argument>
          <argument name="nan_mode" category="attribute" type="nan_propagation_mode_t" tensor-element-type="-" shape="-">
            <description>Whether a NaN wins (PROPAGATE, the default) or is skipped (IGNORE); no effect on integers</description>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="[N,OH,OW,C]">
            <description>The largest value of each window</description>
            <rank min="4" max="4"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="i8" version_added="1.0" in_out_t="i8_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i16" version_added="1.0" in_out_t="i16_t">
          <op_profile name="EXT-INT16"/>
        </typesupport>
        <typesupport mode="fp8e4m3" version_added="1.0" in_out_t="fp8e4m3_t">
          <op_profile name="EXT-FP8E4M3"/>
        </typesupport>
        <typesupport mode="fp8e5m2" version_added="1.0" in_out_t="fp8e5m2_t">
          <op_profile name="EXT-FP8E5M2"/>
        </typesupport>
        <typesupport mode="fp16" version_added="1.0" in_out_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16" version_added="1.0" in_out_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.0" in_out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
      <operator>
        <name>MAX_POOL2D_ADAPTIVE</name>
        <arguments>
          <argument name="input" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="[N,IH,IW,C]">
            <description>Images, channels last</description>
            <rank min="4" max="4"/>
          </argument>
          <argument name="kernel" category="input" type="shape_t" tensor-element-type="-" shape="[2]">
            <description>The window: [kernel_y, kernel_x]</description>
            <levellimit value="kernel_y" limit="MAX_KERNEL"/>
            <levellimit value="kernel_x" limit="MAX_KERNEL"/>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="stride" category="input" type="shape_t" tensor-element-type="-" shape="[2]">
            <description>The step between windows: [stride_y, stride_x]</description>
            <levellimit value="stride_y" limit="MAX_STRIDE"/>
            <levellimit value="stride_x" limit="MAX_STRIDE"/>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="pad" category="input" type="shape_t" tensor-element-type="-" shape="[4]">
            <description>The border around the input: [pad_top, pad_bottom, pad_left, pad_right]</description>
            <levellimit value="pad_top" limit="MAX_KERNEL"/>
            <levellimit value="pad_bottom" limit="MAX_KERNEL"/>
            <levellimit value="pad_left" limit="MAX_KERNEL"/>
            <levellimit value="pad_right" limit="MAX_KERNEL"/>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="nan_mode" category="attribute" type="nan_propagation_mode_t" tensor-element-type="-" shape="-">
            <description>Whether a NaN wins (PROPAGATE, the default) or is skipped (IGNORE); no effect on integers</description>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="[N,OH,OW,C]">
            <description>The largest value of each window</description>
            <rank min="4" max="4"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="i8" version_added="1.1" in_out_t="i8_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i16" version_added="1.1" in_out_t="i16_t">
          <op_profile name="EXT-INT16"/>
        </typesupport>
        <typesupport mode="fp8e4m3" version_added="1.1" in_out_t="fp8e4m3_t">
          <op_profile name="EXT-FP8E4M3"/>
        </typesupport>
        <typesupport mode="fp8e5m2" version_added="1.1" in_out_t="fp8e5m2_t">
          <op_profile name="EXT-FP8E5M2"/>
        </typesupport>
        <typesupport mode="fp16" version_added="1.1" in_out_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16" version_added="1.1" in_out_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.1" in_out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
      <operator>
        <name>RFFT2D</name>
        <arguments>
          <argument name="input_real" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="[N,H,W]">
            <description>The signal; both sides are powers of two</description>
            <levellimit value="H" limit="MAX_KERNEL"/>
            <levellimit value="W" limit="MAX_KERNEL"/>
            <rank min="3" max="3"/>
          </argument>
          <argument name="local_bound" category="attribute" type="bool_t" tensor-element-type="-" shape="-" optional="true">
            <description>True demands the accuracy of a direct dot product; false, the default, admits faster transforms</description>
          </argument>
          <argument name="output_real" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="[N,H,W/2 + 1]">
            <description>Real components of the half spectrum</description>
            <rank min="3" max="3"/>
          </argument>
          <argument name="output_imag" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="[N,H,W/2 + 1]">
            <description>Imaginary components of the half spectrum</description>
            <rank min="3" max="3"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="fp32" version_added="1.0" in_out_t="fp32_t">
          <op_profile name="EXT-FFT"/>
        </typesupport>
      </operator>
      <operator>
        <name>TRANSPOSE_CONV2D</name>
        <arguments>
          <argument name="input" category="input" type="tensor_t" tensor-element-type="in_t" shape="[N,IH,IW,IC]">
            <description>Images, channels last</description>
            <rank min="4" max="4"/>
          </argument>
          <argument name="weight" category="input" type="tensor_t" tensor-element-type="weight_t" shape="[OC,KH,KW,IC]">
            <description>The filters</description>
            <levellimit value="KH" limit="MAX_KERNEL"/>
            <levellimit value="KW" limit="MAX_KERNEL"/>
            <rank min="4" max="4"/>
          </argument>
          <argument name="bias" category="input" type="tensor_t" tensor-element-type="out_t" shape="[BC]">
            <description>Added to each output channel; BC is their number, or 1 for one shared value</description>
            <rank min="1" max="1"/>
          </argument>
          <argument name="input_zp" category="input" type="tensor_t" tensor-element-type="in_zp_t" shape="[1]">
            <description>Subtracted from the input; 0 unless its type is i8_t</description>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="weight_zp" category="input" type="tensor_t" tensor-element-type="weight_zp_t" shape="[1]">
            <description>Subtracted from the weights; 0 unless its type is i8_t</description>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="out_pad" category="attribute" type="tensor_t" tensor-element-type="i32_t" shape="[4]">
            <description>The border around the output: [out_pad_top, out_pad_bottom, out_pad_left, out_pad_right]</description>
            <levellimit value="out_pad_top" limit="MAX_KERNEL"/>
            <levellimit value="out_pad_bottom" limit="MAX_KERNEL"/>
            <levellimit value="out_pad_left" limit="MAX_KERNEL"/>
            <levellimit value="out_pad_right" limit="MAX_KERNEL"/>
            <rank min="1" max="1"/>
          </argument>
          <argument name="stride" category="attribute" type="tensor_t" tensor-element-type="i32_t" shape="[2]">
            <description>The step between windows: [stride_y, stride_x]</description>
            <levellimit value="stride_y" limit="MAX_STRIDE"/>
            <levellimit value="stride_x" limit="MAX_STRIDE"/>
            <rank min="1" max="1"/>
          </argument>
          <argument name="acc_type" category="attribute" type="acc_type_t" tensor-element-type="-" shape="-">
            <description>Names the type that the row gives acc_t</description>
          </argument>
          <argument name="local_bound" category="attribute" type="bool_t" tensor-element-type="-" shape="-" optional="true">
            <description>True demands the accuracy of a direct dot product; false, the default, admits faster transforms</description>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="out_t" shape="[N,OH,OW,OC]">
            <description>The upsampled images, one channel for each filter</description>
            <rank min="4" max="4"/>
          </argument>
        </arguments>
        <types><type name="in_t"/><type name="weight_t"/><type name="out_t"/><type name="acc_t"/><type name="in_zp_t"/><type name="weight_zp_t"/></types>
        <typesupport mode="i8 into i32, summed in i32" version_added="1.0" in_t="i8_t" weight_t="i8_t" out_t="i32_t" acc_t="i32_t" in_zp_t="i8_t" weight_zp_t="i8_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i8 by i4 into i32, summed in i32" version_added="1.0" in_t="i8_t" weight_t="i4_t" out_t="i32_t" acc_t="i32_t" in_zp_t="i8_t" weight_zp_t="i4_t">
          <op_profile name="EXT-INT4"/>
        </typesupport>
        <typesupport mode="i16 by i8 into i48, summed in i48" version_added="1.0" in_t="i16_t" weight_t="i8_t" out_t="i48_t" acc_t="i48_t" in_zp_t="i16_t" weight_zp_t="i8_t">
          <op_profile name="EXT-INT16"/>
        </typesupport>
        <typesupport mode="fp8e4m3 into fp16, summed in fp16" version_added="1.0" in_t="fp8e4m3_t" weight_t="fp8e4m3_t" out_t="fp16_t" acc_t="fp16_t" in_zp_t="fp8e4m3_t" weight_zp_t="fp8e4m3_t">
          <op_profile name="EXT-FP8E4M3"/>
        </typesupport>
        <typesupport mode="fp8e5m2 into fp16, summed in fp16" version_added="1.0" in_t="fp8e5m2_t" weight_t="fp8e5m2_t" out_t="fp16_t" acc_t="fp16_t" in_zp_t="fp8e5m2_t" weight_zp_t="fp8e5m2_t">
          <op_profile name="EXT-FP8E5M2"/>
        </typesupport>
        <typesupport mode="fp8e4m3 into fp32, summed in fp32" version_added="1.1" in_t="fp8e4m3_t" weight_t="fp8e4m3_t" out_t="fp32_t" acc_t="fp32_t" in_zp_t="fp8e4m3_t" weight_zp_t="fp8e4m3_t">
          <op_profile name="EXT-FP8E4M3"/>
        </typesupport>
        <typesupport mode="fp8e5m2 into fp32, summed in fp32" version_added="1.1" in_t="fp8e5m2_t" weight_t="fp8e5m2_t" out_t="fp32_t" acc_t="fp32_t" in_zp_t="fp8e5m2_t" weight_zp_t="fp8e5m2_t">
          <op_profile name="EXT-FP8E5M2"/>
        </typesupport>
        <typesupport mode="fp16, summed in fp16" version_added="1.0" in_t="fp16_t" weight_t="fp16_t" out_t="fp16_t" acc_t="fp16_t" in_zp_t="fp16_t" weight_zp_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="fp16, summed in fp32" version_added="1.0" in_t="fp16_t" weight_t="fp16_t" out_t="fp16_t" acc_t="fp32_t" in_zp_t="fp16_t" weight_zp_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16, summed in fp32" version_added="1.0" in_t="bf16_t" weight_t="bf16_t" out_t="bf16_t" acc_t="fp32_t" in_zp_t="bf16_t" weight_zp_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32, summed in fp32" version_added="1.0" in_t="fp32_t" weight_t="fp32_t" out_t="fp32_t" acc_t="fp32_t" in_zp_t="fp32_t" weight_zp_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="up to fp16 into fp16, summed in fp16 or fp32" version_added="1.1" out_t="fp16_t">
          <op_profile name="DEDUCE-EXT" and_name="PRO-FP"/>
          <type_set name="UP_TO_FP16" values="fp8e4m3_t fp8e5m2_t fp16_t bs32_fp8ue8m0_set_t"/>
          <type_set name="FP16_OR_FP32" values="fp16_t fp32_t"/>
          <type_bind type="in_t" set="UP_TO_FP16"/>
          <type_bind type="weight_t" set="UP_TO_FP16"/>
          <type_bind type="in_zp_t" set="UP_TO_FP16" access_elem_type="in_t"/>
          <type_bind type="weight_zp_t" set="UP_TO_FP16" access_elem_type="weight_t"/>
          <type_bind type="acc_t" set="FP16_OR_FP32"/>
        </typesupport>
        <typesupport mode="up to bf16 into bf16, summed in bf16 or fp32" version_added="1.1" out_t="bf16_t">
          <op_profile name="DEDUCE-EXT"/>
          <type_set name="UP_TO_BF16" values="fp8e4m3_t fp8e5m2_t bf16_t bs32_fp8ue8m0_set_t"/>
          <type_set name="BF16_OR_FP32" values="bf16_t fp32_t"/>
          <type_bind type="in_t" set="UP_TO_BF16"/>
          <type_bind type="weight_t" set="UP_TO_BF16"/>
          <type_bind type="in_zp_t" set="UP_TO_BF16" access_elem_type="in_t"/>
          <type_bind type="weight_zp_t" set="UP_TO_BF16" access_elem_type="weight_t"/>
          <type_bind type="acc_t" set="BF16_OR_FP32"/>
        </typesupport>
        <typesupport mode="any float into fp32, summed in fp32" version_added="1.1" out_t="fp32_t" acc_t="fp32_t">
          <op_profile name="DEDUCE-EXT" and_name="PRO-FP"/>
          <type_set name="ANY_FLOAT" values="fp8e4m3_t fp8e5m2_t fp16_t bf16_t fp32_t bs32_fp8ue8m0_set_t"/>
          <type_bind type="in_t" set="ANY_FLOAT"/>
          <type_bind type="weight_t" set="ANY_FLOAT"/>
          <type_bind type="in_zp_t" set="ANY_FLOAT" access_elem_type="in_t"/>
          <type_bind type="weight_zp_t" set="ANY_FLOAT" access_elem_type="weight_t"/>
        </typesupport>
      </operator>
    </operatorgroup>
    <operatorgroup name="activation">
      <operator>
        <name>CLAMP</name>
        <arguments>
          <argument name="input" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The values to bound</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="min_val" category="attribute" type="in_out_t" tensor-element-type="-" shape="-">
            <description>The lowest result</description>
          </argument>
          <argument name="max_val" category="attribute" type="in_out_t" tensor-element-type="-" shape="-">
            <description>The highest result</description>
          </argument>
          <argument name="nan_mode" category="attribute" type="nan_propagation_mode_t" tensor-element-type="-" shape="-">
            <description>Whether a NaN wins (PROPAGATE, the default) or is skipped (IGNORE); no effect on integers</description>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>Each value, moved into the range</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="i8" version_added="1.0" in_out_t="i8_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i16" version_added="1.0" in_out_t="i16_t">
          <op_profile name="EXT-INT16"/>
        </typesupport>
        <typesupport mode="fp16" version_added="1.0" in_out_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16" version_added="1.0" in_out_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.0" in_out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
      <operator>
        <name>ERF</name>
        <arguments>
          <argument name="input" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The operand</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The error function of each element</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="fp16" version_added="1.0" in_out_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16" version_added="1.0" in_out_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.0" in_out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
      <operator>
        <name>SIGMOID</name>
        <arguments>
          <argument name="input" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The operand</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The logistic function of each element</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="fp16" version_added="1.0" in_out_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16" version_added="1.0" in_out_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.0" in_out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
      <operator>
        <name>TANH</name>
        <arguments>
          <argument name="input" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The operand</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The hyperbolic tangent of each element</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="fp16" version_added="1.0" in_out_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16" version_added="1.0" in_out_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.0" in_out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
    </operatorgroup>
    <operatorgroup name="elementwise-binary">
      <operator>
        <name>ADD</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape1">
            <description>The left operand; a dimension of 1 is broadcast</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="input2" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape2">
            <description>The right operand, of equal rank; a dimension of 1 is broadcast</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The sums</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="i32" version_added="1.0" in_out_t="i32_t">
          <op_profile name="PRO-INT"/><op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="i64" version_added="1.1" in_out_t="i64_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp16" version_added="1.0" in_out_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16" version_added="1.0" in_out_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.0" in_out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
      <operator>
        <name>ARITHMETIC_RIGHT_SHIFT</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape1">
            <description>The values to shift; a dimension of 1 is broadcast</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="input2" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape2">
            <description>How far to shift, of equal rank; a dimension of 1 is broadcast</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="round" category="attribute" type="bool_t" tensor-element-type="-" shape="-">
            <description>True to round to nearest instead of down</description>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The values moved right, keeping their sign</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="i8" version_added="1.0" in_out_t="i8_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i16" version_added="1.0" in_out_t="i16_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i32" version_added="1.0" in_out_t="i32_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i64" version_added="1.1" in_out_t="i64_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
      </operator>
      <operator>
        <name>BITWISE_AND</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape1">
            <description>The left operand; a dimension of 1 is broadcast</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="input2" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape2">
            <description>The right operand, of equal rank; a dimension of 1 is broadcast</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The bits set in both</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="i8" version_added="1.0" in_out_t="i8_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i16" version_added="1.0" in_out_t="i16_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i32" version_added="1.0" in_out_t="i32_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i64" version_added="1.1" in_out_t="i64_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
      </operator>
      <operator>
        <name>BITWISE_OR</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape1">
            <description>The left operand; a dimension of 1 is broadcast</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="input2" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape2">
            <description>The right operand, of equal rank; a dimension of 1 is broadcast</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The bits set in either</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="i8" version_added="1.0" in_out_t="i8_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i16" version_added="1.0" in_out_t="i16_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i32" version_added="1.0" in_out_t="i32_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i64" version_added="1.1" in_out_t="i64_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
      </operator>
      <operator>
        <name>BITWISE_XOR</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape1">
            <description>The left operand; a dimension of 1 is broadcast</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="input2" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape2">
            <description>The right operand, of equal rank; a dimension of 1 is broadcast</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The bits set in exactly one</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="i8" version_added="1.0" in_out_t="i8_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i16" version_added="1.0" in_out_t="i16_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i32" version_added="1.0" in_out_t="i32_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i64" version_added="1.1" in_out_t="i64_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
      </operator>
      <operator>
        <name>INTDIV</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape1">
            <description>The dividends; a dimension of 1 is broadcast</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="input2" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape2">
            <description>The divisors, of equal rank; a dimension of 1 is broadcast</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The quotients, rounded toward zero</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="i32" version_added="1.0" in_out_t="i32_t">
          <op_profile name="PRO-INT"/><op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="i64" version_added="1.1" in_out_t="i64_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
      </operator>
      <operator>
        <name>LOGICAL_AND</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape1">
            <description>The left operand; a dimension of 1 is broadcast</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="input2" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape2">
            <description>The right operand, of equal rank; a dimension of 1 is broadcast</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>True where both are</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="bool" version_added="1.0" in_out_t="bool_t">
          <op_profile name="PRO-INT"/><op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
      <operator>
        <name>LOGICAL_LEFT_SHIFT</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape1">
            <description>The values to shift; a dimension of 1 is broadcast</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="input2" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape2">
            <description>How far to shift, of equal rank; a dimension of 1 is broadcast</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The values moved left, filled with zeros</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="i8" version_added="1.0" in_out_t="i8_t">
          <op_profile name="PRO-INT"/><op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="i16" version_added="1.0" in_out_t="i16_t">
          <op_profile name="PRO-INT"/><op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="i32" version_added="1.0" in_out_t="i32_t">
          <op_profile name="PRO-INT"/><op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="i64" version_added="1.1" in_out_t="i64_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
      </operator>
      <operator>
        <name>LOGICAL_RIGHT_SHIFT</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape1">
            <description>The values to shift; a dimension of 1 is broadcast</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="input2" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape2">
            <description>How far to shift, of equal rank; a dimension of 1 is broadcast</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The values moved right, filled with zeros</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="i8" version_added="1.0" in_out_t="i8_t">
          <op_profile name="PRO-INT"/><op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="i16" version_added="1.0" in_out_t="i16_t">
          <op_profile name="PRO-INT"/><op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="i32" version_added="1.0" in_out_t="i32_t">
          <op_profile name="PRO-INT"/><op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="i64" version_added="1.1" in_out_t="i64_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
      </operator>
      <operator>
        <name>LOGICAL_OR</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape1">
            <description>The left operand; a dimension of 1 is broadcast</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="input2" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape2">
            <description>The right operand, of equal rank; a dimension of 1 is broadcast</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>True where either is</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="bool" version_added="1.0" in_out_t="bool_t">
          <op_profile name="PRO-INT"/><op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
      <operator>
        <name>LOGICAL_XOR</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape1">
            <description>The left operand; a dimension of 1 is broadcast</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="input2" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape2">
            <description>The right operand, of equal rank; a dimension of 1 is broadcast</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>True where exactly one is</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="bool" version_added="1.0" in_out_t="bool_t">
          <op_profile name="PRO-INT"/><op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
      <operator>
        <name>MAXIMUM</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape1">
            <description>The left operand; a dimension of 1 is broadcast</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="input2" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape2">
            <description>The right operand, of equal rank; a dimension of 1 is broadcast</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="nan_mode" category="attribute" type="nan_propagation_mode_t" tensor-element-type="-" shape="-">
            <description>Whether a NaN wins (PROPAGATE, the default) or is skipped (IGNORE); no effect on integers</description>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The larger of each pair</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="i32" version_added="1.0" in_out_t="i32_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i64" version_added="1.1" in_out_t="i64_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp16" version_added="1.0" in_out_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16" version_added="1.0" in_out_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.0" in_out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
      <operator>
        <name>MINIMUM</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape1">
            <description>The left operand; a dimension of 1 is broadcast</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="input2" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape2">
            <description>The right operand, of equal rank; a dimension of 1 is broadcast</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="nan_mode" category="attribute" type="nan_propagation_mode_t" tensor-element-type="-" shape="-">
            <description>Whether a NaN wins (PROPAGATE, the default) or is skipped (IGNORE); no effect on integers</description>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The smaller of each pair</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="i32" version_added="1.0" in_out_t="i32_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i64" version_added="1.1" in_out_t="i64_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp16" version_added="1.0" in_out_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16" version_added="1.0" in_out_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.0" in_out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
      <operator>
        <name>MUL</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_t" shape="shape1">
            <description>The left operand; a dimension of 1 is broadcast</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="input2" category="input" type="tensor_t" tensor-element-type="in_t" shape="shape2">
            <description>The right operand, of equal rank; a dimension of 1 is broadcast</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="shift" category="input" type="tensor_t" tensor-element-type="i8_t" shape="[1]">
            <description>Bits to drop from each product; counts only for i32_t</description>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="out_t" shape="shape">
            <description>The products</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_t"/><type name="out_t"/></types>
        <typesupport mode="i8 into i32" version_added="1.0" in_t="i8_t" out_t="i32_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i16 into i32" version_added="1.0" in_t="i16_t" out_t="i32_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i32" version_added="1.0" in_t="i32_t" out_t="i32_t">
          <op_profile name="PRO-INT"/><op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="i64" version_added="1.1" in_t="i64_t" out_t="i64_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp16" version_added="1.0" in_t="fp16_t" out_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16" version_added="1.0" in_t="bf16_t" out_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.0" in_t="fp32_t" out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
      <operator>
        <name>POW</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape1">
            <description>The bases; a dimension of 1 is broadcast</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="input2" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape2">
            <description>The exponents, of equal rank; a dimension of 1 is broadcast</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The powers</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="fp16" version_added="1.0" in_out_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16" version_added="1.0" in_out_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.0" in_out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
      <operator>
        <name>SUB</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape1">
            <description>The minuends; a dimension of 1 is broadcast</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="input2" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape2">
            <description>The subtrahends, of equal rank; a dimension of 1 is broadcast</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The differences</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="i32" version_added="1.0" in_out_t="i32_t">
          <op_profile name="PRO-INT"/><op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="i64" version_added="1.1" in_out_t="i64_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp16" version_added="1.0" in_out_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16" version_added="1.0" in_out_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.0" in_out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
      <operator>
        <name>TABLE</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_t" shape="shape">
            <description>The keys</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="table" category="input" type="tensor_t" tensor-element-type="table_t" shape="[TABLE_SIZE]">
            <description>The entries; 16-bit keys interpolate between them</description>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="out_t" shape="shape">
            <description>The entry for each key</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_t"/><type name="table_t"/><type name="out_t"/><type name="TABLE_SIZE"/></types>
        <typesupport mode="i8" version_added="1.0" in_t="i8_t" table_t="i8_t" out_t="i8_t" TABLE_SIZE="256">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i16 into i32" version_added="1.0" in_t="i16_t" table_t="i16_t" out_t="i32_t" TABLE_SIZE="513">
          <op_profile name="EXT-INT16"/>
        </typesupport>
      </operator>
    </operatorgroup>
    <operatorgroup name="elementwise-unary">
      <operator>
        <name>ABS</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The operand</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The magnitude of each element</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="i32" version_added="1.0" in_out_t="i32_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i64" version_added="1.1" in_out_t="i64_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp16" version_added="1.0" in_out_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16" version_added="1.0" in_out_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.0" in_out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
      <operator>
        <name>BITWISE_NOT</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The operand</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The complement of each element</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="i8" version_added="1.0" in_out_t="i8_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i16" version_added="1.0" in_out_t="i16_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i32" version_added="1.0" in_out_t="i32_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i64" version_added="1.1" in_out_t="i64_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
      </operator>
      <operator>
        <name>CEIL</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The operand</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The ceiling of each element</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="fp16" version_added="1.0" in_out_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16" version_added="1.0" in_out_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.0" in_out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
      <operator>
        <name>CLZ</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The operand</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The count of leading zero bits of each element</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="i32" version_added="1.0" in_out_t="i32_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i64" version_added="1.1" in_out_t="i64_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
      </operator>
      <operator>
        <name>COS</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>Angles in radians</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The cosine of each element</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="fp16" version_added="1.0" in_out_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16" version_added="1.0" in_out_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.0" in_out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
      <operator>
        <name>EXP</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The operand</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The exponential of each element</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="fp16" version_added="1.0" in_out_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16" version_added="1.0" in_out_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.0" in_out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
      <operator>
        <name>FLOOR</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The operand</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The floor of each element</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="fp16" version_added="1.0" in_out_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16" version_added="1.0" in_out_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.0" in_out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
      <operator>
        <name>LOG</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The operand</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The natural logarithm of each element</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="fp16" version_added="1.0" in_out_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16" version_added="1.0" in_out_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.0" in_out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
      <operator>
        <name>LOGICAL_NOT</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The operand</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The opposite of each element</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="bool" version_added="1.0" in_out_t="bool_t">
          <op_profile name="PRO-INT"/><op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
      <operator>
        <name>NEGATE</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The operand</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="input1_zp" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="[1]">
            <description>Subtracted from the input; 0 unless its type is i8_t</description>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="output_zp" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="[1]">
            <description>Added to the result; 0 unless its type is i8_t</description>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The negative of each element</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/><type name="acc_t"/></types>
        <typesupport mode="i8, summed in i32" version_added="1.0" in_out_t="i8_t" acc_t="i32_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i16, summed in i32" version_added="1.0" in_out_t="i16_t" acc_t="i32_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i32, summed in i32" version_added="1.0" in_out_t="i32_t" acc_t="i32_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i64, summed in i64" version_added="1.1" in_out_t="i64_t" acc_t="i64_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp16, summed in fp16" version_added="1.0" in_out_t="fp16_t" acc_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16, summed in bf16" version_added="1.0" in_out_t="bf16_t" acc_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32, summed in fp32" version_added="1.0" in_out_t="fp32_t" acc_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
      <operator>
        <name>RECIPROCAL</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The operand</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The inverse of each element</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="fp16" version_added="1.0" in_out_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16" version_added="1.0" in_out_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.0" in_out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
      <operator>
        <name>RSQRT</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The operand</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The inverse square root of each element</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="fp16" version_added="1.0" in_out_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16" version_added="1.0" in_out_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.0" in_out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
      <operator>
        <name>SIN</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>Angles in radians</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The sine of each element</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="fp16" version_added="1.0" in_out_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16" version_added="1.0" in_out_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.0" in_out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
    </operatorgroup>
    <operatorgroup name="elementwise-ternary">
      <operator>
        <name>SELECT</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="bool_t" shape="shape1">
            <description>The conditions; a dimension of 1 is broadcast</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="input2" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape2">
            <description>Taken where the condition holds</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="input3" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape3">
            <description>Taken where it does not</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The chosen values</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="bool" version_added="1.0" in_out_t="bool_t">
          <op_profile name="PRO-INT"/><op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="i8" version_added="1.0" in_out_t="i8_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i16" version_added="1.0" in_out_t="i16_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i32" version_added="1.0" in_out_t="i32_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i64" version_added="1.1" in_out_t="i64_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp16" version_added="1.0" in_out_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16" version_added="1.0" in_out_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.0" in_out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
    </operatorgroup>
    <operatorgroup name="comparison">
      <operator>
        <name>EQUAL</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_t" shape="shape1">
            <description>The left operand; a dimension of 1 is broadcast</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="input2" category="input" type="tensor_t" tensor-element-type="in_t" shape="shape2">
            <description>The right operand, of equal rank; a dimension of 1 is broadcast</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="out_t" shape="shape">
            <description>True where input1 = input2</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_t"/><type name="out_t"/></types>
        <typesupport mode="i32 into bool" version_added="1.0" in_t="i32_t" out_t="bool_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i64 into bool" version_added="1.1" in_t="i64_t" out_t="bool_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp16 into bool" version_added="1.0" in_t="fp16_t" out_t="bool_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16 into bool" version_added="1.0" in_t="bf16_t" out_t="bool_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32 into bool" version_added="1.0" in_t="fp32_t" out_t="bool_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
      <operator>
        <name>GREATER</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_t" shape="shape1">
            <description>The left operand; a dimension of 1 is broadcast</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="input2" category="input" type="tensor_t" tensor-element-type="in_t" shape="shape2">
            <description>The right operand, of equal rank; a dimension of 1 is broadcast</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="out_t" shape="shape">
            <description>True where input1 is the larger</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_t"/><type name="out_t"/></types>
        <typesupport mode="i32 into bool" version_added="1.0" in_t="i32_t" out_t="bool_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i64 into bool" version_added="1.1" in_t="i64_t" out_t="bool_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp16 into bool" version_added="1.0" in_t="fp16_t" out_t="bool_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16 into bool" version_added="1.0" in_t="bf16_t" out_t="bool_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32 into bool" version_added="1.0" in_t="fp32_t" out_t="bool_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
      <operator>
        <name>GREATER_EQUAL</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_t" shape="shape1">
            <description>The left operand; a dimension of 1 is broadcast</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="input2" category="input" type="tensor_t" tensor-element-type="in_t" shape="shape2">
            <description>The right operand, of equal rank; a dimension of 1 is broadcast</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="out_t" shape="shape">
            <description>True where input1 is not the smaller</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_t"/><type name="out_t"/></types>
        <typesupport mode="i32 into bool" version_added="1.0" in_t="i32_t" out_t="bool_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i64 into bool" version_added="1.1" in_t="i64_t" out_t="bool_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp16 into bool" version_added="1.0" in_t="fp16_t" out_t="bool_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16 into bool" version_added="1.0" in_t="bf16_t" out_t="bool_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32 into bool" version_added="1.0" in_t="fp32_t" out_t="bool_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
    </operatorgroup>
    <operatorgroup name="reduction">
      <operator>
        <name>REDUCE_ALL</name>
        <arguments>
          <argument name="input" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape1">
            <description>The values to fold</description>
            <rank min="1" max="MAX_RANK"/>
          </argument>
          <argument name="axis" category="attribute" type="i32_t" tensor-element-type="-" shape="-">
            <description>The dimension to fold, counted from 0</description>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>True where all values along the axis are; that dimension becomes 1</description>
            <rank min="1" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="bool" version_added="1.0" in_out_t="bool_t">
          <op_profile name="PRO-INT"/><op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
      <operator>
        <name>REDUCE_ANY</name>
        <arguments>
          <argument name="input" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape1">
            <description>The values to fold</description>
            <rank min="1" max="MAX_RANK"/>
          </argument>
          <argument name="axis" category="attribute" type="i32_t" tensor-element-type="-" shape="-">
            <description>The dimension to fold, counted from 0</description>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>True where some value along the axis is; that dimension becomes 1</description>
            <rank min="1" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="bool" version_added="1.0" in_out_t="bool_t">
          <op_profile name="PRO-INT"/><op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
      <operator>
        <name>REDUCE_MAX</name>
        <arguments>
          <argument name="input" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape1">
            <description>The values to fold</description>
            <rank min="1" max="MAX_RANK"/>
          </argument>
          <argument name="axis" category="attribute" type="i32_t" tensor-element-type="-" shape="-">
            <description>The dimension to fold, counted from 0</description>
          </argument>
          <argument name="nan_mode" category="attribute" type="nan_propagation_mode_t" tensor-element-type="-" shape="-">
            <description>Whether a NaN wins (PROPAGATE, the default) or is skipped (IGNORE); no effect on integers</description>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The largest values along the axis; that dimension becomes 1</description>
            <rank min="1" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="i8" version_added="1.0" in_out_t="i8_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i16" version_added="1.0" in_out_t="i16_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i32" version_added="1.0" in_out_t="i32_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i64" version_added="1.1" in_out_t="i64_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp16" version_added="1.0" in_out_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16" version_added="1.0" in_out_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.0" in_out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
      <operator>
        <name>REDUCE_MIN</name>
        <arguments>
          <argument name="input" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape1">
            <description>The values to fold</description>
            <rank min="1" max="MAX_RANK"/>
          </argument>
          <argument name="axis" category="attribute" type="i32_t" tensor-element-type="-" shape="-">
            <description>The dimension to fold, counted from 0</description>
          </argument>
          <argument name="nan_mode" category="attribute" type="nan_propagation_mode_t" tensor-element-type="-" shape="-">
            <description>Whether a NaN wins (PROPAGATE, the default) or is skipped (IGNORE); no effect on integers</description>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The smallest values along the axis; that dimension becomes 1</description>
            <rank min="1" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="i8" version_added="1.0" in_out_t="i8_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i16" version_added="1.0" in_out_t="i16_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i32" version_added="1.0" in_out_t="i32_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i64" version_added="1.1" in_out_t="i64_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp16" version_added="1.0" in_out_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16" version_added="1.0" in_out_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.0" in_out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
      <operator>
        <name>REDUCE_PRODUCT</name>
        <arguments>
          <argument name="input" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape1">
            <description>The values to fold</description>
            <rank min="1" max="MAX_RANK"/>
          </argument>
          <argument name="axis" category="attribute" type="i32_t" tensor-element-type="-" shape="-">
            <description>The dimension to fold, counted from 0</description>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The products along the axis; that dimension becomes 1</description>
            <rank min="1" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="fp16" version_added="1.0" in_out_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16" version_added="1.0" in_out_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.0" in_out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
      <operator>
        <name>REDUCE_SUM</name>
        <arguments>
          <argument name="input" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape1">
            <description>The values to fold</description>
            <rank min="1" max="MAX_RANK"/>
          </argument>
          <argument name="axis" category="attribute" type="i32_t" tensor-element-type="-" shape="-">
            <description>The dimension to fold, counted from 0</description>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The sums along the axis; that dimension becomes 1</description>
            <rank min="1" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/><type name="acc_t"/></types>
        <typesupport mode="i32, summed in i32" version_added="1.0" in_out_t="i32_t" acc_t="i32_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i64, summed in i64" version_added="1.1" in_out_t="i64_t" acc_t="i64_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp16, summed in fp16" version_added="1.0" in_out_t="fp16_t" acc_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16, summed in fp32" version_added="1.0" in_out_t="bf16_t" acc_t="fp32_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32, summed in fp32" version_added="1.0" in_out_t="fp32_t" acc_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
    </operatorgroup>
    <operatorgroup name="data-layout">
      <operator>
        <name>CONCAT</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_list_t" tensor-element-type="in_out_t" shape="shapes1">
            <description>The pieces, alike in rank and type</description>
            <levellimit value="length(tensor_list_shape(input1))" limit="MAX_TENSOR_LIST_SIZE"/>
            <rank min="1" max="MAX_RANK"/>
          </argument>
          <argument name="axis" category="attribute" type="i32_t" tensor-element-type="-" shape="-">
            <description>The dimension to join along, counted from 0</description>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The pieces, end to end</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="1" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="bool" version_added="1.0" in_out_t="bool_t">
          <op_profile name="PRO-INT"/><op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="i8" version_added="1.0" in_out_t="i8_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i16" version_added="1.0" in_out_t="i16_t">
          <op_profile name="EXT-INT16"/>
        </typesupport>
        <typesupport mode="i32" version_added="1.0" in_out_t="i32_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i64" version_added="1.1" in_out_t="i64_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp8e4m3" version_added="1.0" in_out_t="fp8e4m3_t">
          <op_profile name="EXT-FP8E4M3"/>
        </typesupport>
        <typesupport mode="fp8e5m2" version_added="1.0" in_out_t="fp8e5m2_t">
          <op_profile name="EXT-FP8E5M2"/>
        </typesupport>
        <typesupport mode="fp16" version_added="1.0" in_out_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16" version_added="1.0" in_out_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.0" in_out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="block scaled" version_added="1.1">
          <op_profile name="DEDUCE-EXT"/>
          <type_set name="BLOCK_SCALED" values="bs32_fp8ue8m0_set_t"/>
          <type_bind type="in_out_t" set="BLOCK_SCALED"/>
        </typesupport>
      </operator>
      <operator>
        <name>PAD</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape1">
            <description>The tensor to surround</description>
            <rank min="1" max="MAX_RANK"/>
          </argument>
          <argument name="padding" category="input" type="shape_t" tensor-element-type="-" shape="[2*rank(shape1)]">
            <description>For each dimension in turn, how much to add before and after</description>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="pad_const" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="[1]">
            <description>What fills the border</description>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The input inside its border</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="1" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="bool" version_added="1.0" in_out_t="bool_t">
          <op_profile name="PRO-INT"/><op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="i8" version_added="1.0" in_out_t="i8_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i16" version_added="1.0" in_out_t="i16_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i32" version_added="1.0" in_out_t="i32_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i64" version_added="1.1" in_out_t="i64_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp8e4m3" version_added="1.0" in_out_t="fp8e4m3_t">
          <op_profile name="EXT-FP8E4M3"/>
        </typesupport>
        <typesupport mode="fp8e5m2" version_added="1.0" in_out_t="fp8e5m2_t">
          <op_profile name="EXT-FP8E5M2"/>
        </typesupport>
        <typesupport mode="fp16" version_added="1.0" in_out_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16" version_added="1.0" in_out_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.0" in_out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
      <operator>
        <name>RESHAPE</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape1">
            <description>The elements</description>
            <levellimit value="rank(shape1)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="shape" category="input" type="shape_t" tensor-element-type="-" shape="[rank(shape)]">
            <description>The dimensions of the result</description>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The same elements, in the same order</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="bool" version_added="1.0" in_out_t="bool_t">
          <op_profile name="PRO-INT"/><op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="i8" version_added="1.0" in_out_t="i8_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i16" version_added="1.0" in_out_t="i16_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i32" version_added="1.0" in_out_t="i32_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i64" version_added="1.1" in_out_t="i64_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp8e4m3" version_added="1.0" in_out_t="fp8e4m3_t">
          <op_profile name="EXT-FP8E4M3"/>
        </typesupport>
        <typesupport mode="fp8e5m2" version_added="1.0" in_out_t="fp8e5m2_t">
          <op_profile name="EXT-FP8E5M2"/>
        </typesupport>
        <typesupport mode="fp16" version_added="1.0" in_out_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16" version_added="1.0" in_out_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.0" in_out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="block scaled" version_added="1.1">
          <op_profile name="DEDUCE-EXT"/>
          <type_set name="BLOCK_SCALED" values="bs32_fp8ue8m0_set_t"/>
          <type_bind type="in_out_t" set="BLOCK_SCALED"/>
        </typesupport>
      </operator>
      <operator>
        <name>RESHAPE_BLOCK_SCALED</name>
        <arguments>
          <argument name="input" category="input" type="tensor_list_t" tensor-element-type="in_out_t" tensor-element-scale-type="scale_t" shape="(value_shape1, scale_shape1)">
            <description>The values and then, if there are any, their scales</description>
            <levellimit value="rank(value_shape1)" limit="MAX_RANK"/>
            <levellimit value="rank(scale_shape1)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="new_value_shape" category="input" type="shape_t" tensor-element-type="-" shape="[rank(new_value_shape)]">
            <description>The dimensions of the resulting values</description>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="block_size" category="attribute" type="block_size_t" tensor-element-type="-" shape="-">
            <description>How many values along the last dimension share a scale</description>
          </argument>
          <argument name="output" category="output" type="tensor_list_t" tensor-element-type="in_out_t" tensor-element-scale-type="scale_t" shape="(value_shape2, scale_shape2)">
            <description>The same values and scales, in the same order</description>
            <levellimit value="rank(value_shape2)" limit="MAX_RANK"/>
            <levellimit value="rank(scale_shape2)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/><type name="scale_t"/></types>
        <typesupport mode="bool" version_added="1.1" in_out_t="bool_t" scale_t="-">
          <op_profile name="PRO-INT"/><op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="i8" version_added="1.1" in_out_t="i8_t" scale_t="-">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i16" version_added="1.1" in_out_t="i16_t" scale_t="-">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i32" version_added="1.1" in_out_t="i32_t" scale_t="-">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i64" version_added="1.1" in_out_t="i64_t" scale_t="-">
          <op_profile name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp8e4m3" version_added="1.1" in_out_t="fp8e4m3_t" scale_t="-">
          <op_profile name="EXT-FP8E4M3"/>
        </typesupport>
        <typesupport mode="fp8e5m2" version_added="1.1" in_out_t="fp8e5m2_t" scale_t="-">
          <op_profile name="EXT-FP8E5M2"/>
        </typesupport>
        <typesupport mode="fp16" version_added="1.1" in_out_t="fp16_t" scale_t="-">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16" version_added="1.1" in_out_t="bf16_t" scale_t="-">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.1" in_out_t="fp32_t" scale_t="-">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="fp4e2m1, scaled" version_added="1.1" in_out_t="fp4e2m1_t" scale_t="fp8ue8m0_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP4E2M1"/>
        </typesupport>
        <typesupport mode="fp6e2m3, scaled" version_added="1.1" in_out_t="fp6e2m3_t" scale_t="fp8ue8m0_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP6E2M3"/>
        </typesupport>
        <typesupport mode="fp6e3m2, scaled" version_added="1.1" in_out_t="fp6e3m2_t" scale_t="fp8ue8m0_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP6E3M2"/>
        </typesupport>
        <typesupport mode="fp8e4m3, scaled" version_added="1.1" in_out_t="fp8e4m3_t" scale_t="fp8ue8m0_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP8E4M3"/>
        </typesupport>
        <typesupport mode="fp8e5m2, scaled" version_added="1.1" in_out_t="fp8e5m2_t" scale_t="fp8ue8m0_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP8E5M2"/>
        </typesupport>
        <typesupport mode="mxint8, scaled" version_added="1.1" in_out_t="mxint8_t" scale_t="fp8ue8m0_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-INT8"/>
        </typesupport>
      </operator>
      <operator>
        <name>REVERSE</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The tensor to mirror</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="1" max="MAX_RANK"/>
          </argument>
          <argument name="axis" category="attribute" type="i32_t" tensor-element-type="-" shape="-">
            <description>The dimension to mirror, counted from 0</description>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The input, back to front along that dimension</description>
            <rank min="1" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="bool" version_added="1.0" in_out_t="bool_t">
          <op_profile name="PRO-INT"/><op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="i8" version_added="1.0" in_out_t="i8_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i16" version_added="1.0" in_out_t="i16_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i32" version_added="1.0" in_out_t="i32_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i64" version_added="1.1" in_out_t="i64_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp8e4m3" version_added="1.0" in_out_t="fp8e4m3_t">
          <op_profile name="EXT-FP8E4M3"/>
        </typesupport>
        <typesupport mode="fp8e5m2" version_added="1.0" in_out_t="fp8e5m2_t">
          <op_profile name="EXT-FP8E5M2"/>
        </typesupport>
        <typesupport mode="fp16" version_added="1.0" in_out_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16" version_added="1.0" in_out_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.0" in_out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="block scaled" version_added="1.1">
          <op_profile name="DEDUCE-EXT"/>
          <type_set name="BLOCK_SCALED" values="bs32_fp8ue8m0_set_t"/>
          <type_bind type="in_out_t" set="BLOCK_SCALED"/>
        </typesupport>
      </operator>
      <operator>
        <name>SLICE</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape1">
            <description>The tensor to cut from</description>
            <rank min="1" max="MAX_RANK"/>
          </argument>
          <argument name="start" category="input" type="shape_t" tensor-element-type="-" shape="[rank(shape1)]">
            <description>The first index in each dimension</description>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="size" category="input" type="shape_t" tensor-element-type="-" shape="[rank(shape1)]">
            <description>The extent in each dimension</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The part that was cut out</description>
            <rank min="1" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="bool" version_added="1.0" in_out_t="bool_t">
          <op_profile name="PRO-INT"/><op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="i8" version_added="1.0" in_out_t="i8_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i16" version_added="1.0" in_out_t="i16_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i32" version_added="1.0" in_out_t="i32_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i64" version_added="1.1" in_out_t="i64_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp8e4m3" version_added="1.0" in_out_t="fp8e4m3_t">
          <op_profile name="EXT-FP8E4M3"/>
        </typesupport>
        <typesupport mode="fp8e5m2" version_added="1.0" in_out_t="fp8e5m2_t">
          <op_profile name="EXT-FP8E5M2"/>
        </typesupport>
        <typesupport mode="fp16" version_added="1.0" in_out_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16" version_added="1.0" in_out_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.0" in_out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="block scaled" version_added="1.1">
          <op_profile name="DEDUCE-EXT"/>
          <type_set name="BLOCK_SCALED" values="bs32_fp8ue8m0_set_t"/>
          <type_bind type="in_out_t" set="BLOCK_SCALED"/>
        </typesupport>
      </operator>
      <operator>
        <name>TILE</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape1">
            <description>The tensor to repeat</description>
            <rank min="1" max="MAX_RANK"/>
          </argument>
          <argument name="multiples" category="input" type="shape_t" tensor-element-type="-" shape="[rank(shape1)]">
            <description>The count of copies along each dimension</description>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The copies, side by side</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="1" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="bool" version_added="1.0" in_out_t="bool_t">
          <op_profile name="PRO-INT"/><op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="i8" version_added="1.0" in_out_t="i8_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i16" version_added="1.0" in_out_t="i16_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i32" version_added="1.0" in_out_t="i32_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i64" version_added="1.1" in_out_t="i64_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp8e4m3" version_added="1.0" in_out_t="fp8e4m3_t">
          <op_profile name="EXT-FP8E4M3"/>
        </typesupport>
        <typesupport mode="fp8e5m2" version_added="1.0" in_out_t="fp8e5m2_t">
          <op_profile name="EXT-FP8E5M2"/>
        </typesupport>
        <typesupport mode="fp16" version_added="1.0" in_out_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16" version_added="1.0" in_out_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.0" in_out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="block scaled" version_added="1.1">
          <op_profile name="DEDUCE-EXT"/>
          <type_set name="BLOCK_SCALED" values="bs32_fp8ue8m0_set_t"/>
          <type_bind type="in_out_t" set="BLOCK_SCALED"/>
        </typesupport>
      </operator>
      <operator>
        <name>TRANSPOSE</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape1">
            <description>The tensor to reorder</description>
            <rank min="1" max="MAX_RANK"/>
          </argument>
          <argument name="perms" category="attribute" type="tensor_t" tensor-element-type="i32_t" shape="[rank(shape1)]">
            <description>For each dimension of the result, the one of the input that it comes from; each occurs once</description>
            <rank min="1" max="1"/>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>The input with its dimensions reordered</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="1" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="bool" version_added="1.0" in_out_t="bool_t">
          <op_profile name="PRO-INT"/><op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="i8" version_added="1.0" in_out_t="i8_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i16" version_added="1.0" in_out_t="i16_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i32" version_added="1.0" in_out_t="i32_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i64" version_added="1.1" in_out_t="i64_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp8e4m3" version_added="1.0" in_out_t="fp8e4m3_t">
          <op_profile name="EXT-FP8E4M3"/>
        </typesupport>
        <typesupport mode="fp8e5m2" version_added="1.0" in_out_t="fp8e5m2_t">
          <op_profile name="EXT-FP8E5M2"/>
        </typesupport>
        <typesupport mode="fp16" version_added="1.0" in_out_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16" version_added="1.0" in_out_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.0" in_out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="block scaled" version_added="1.1">
          <op_profile name="DEDUCE-EXT"/>
          <type_set name="BLOCK_SCALED" values="bs32_fp8ue8m0_set_t"/>
          <type_bind type="in_out_t" set="BLOCK_SCALED"/>
        </typesupport>
      </operator>
    </operatorgroup>
    <operatorgroup name="scatter-gather">
      <operator>
        <name>GATHER</name>
        <arguments>
          <argument name="values" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="[N,K,C]">
            <description>K rows for each batch</description>
            <rank min="3" max="3"/>
          </argument>
          <argument name="indices" category="input" type="tensor_t" tensor-element-type="index_t" shape="[N,W]">
            <description>Row numbers, for each batch</description>
            <rank min="2" max="2"/>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="[N,W,C]">
            <description>The row that each index names</description>
            <rank min="3" max="3"/>
          </argument>
        </arguments>
        <types><type name="index_t"/><type name="in_out_t"/></types>
        <typesupport mode="i8, i32 index" version_added="1.0" index_t="i32_t" in_out_t="i8_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i16, i32 index" version_added="1.0" index_t="i32_t" in_out_t="i16_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i32, i32 index" version_added="1.0" index_t="i32_t" in_out_t="i32_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i8, i32 index" version_added="1.1" index_t="i32_t" in_out_t="i8_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="i16, i32 index" version_added="1.1" index_t="i32_t" in_out_t="i16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="i32, i32 index" version_added="1.1" index_t="i32_t" in_out_t="i32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="fp8e4m3, i32 index" version_added="1.0" index_t="i32_t" in_out_t="fp8e4m3_t">
          <op_profile name="EXT-FP8E4M3"/>
        </typesupport>
        <typesupport mode="fp8e5m2, i32 index" version_added="1.0" index_t="i32_t" in_out_t="fp8e5m2_t">
          <op_profile name="EXT-FP8E5M2"/>
        </typesupport>
        <typesupport mode="fp16, i32 index" version_added="1.0" index_t="i32_t" in_out_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16, i32 index" version_added="1.0" index_t="i32_t" in_out_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32, i32 index" version_added="1.0" index_t="i32_t" in_out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="i8, i64 index" version_added="1.1" index_t="i64_t" in_out_t="i8_t">
          <op_profile name="PRO-INT" and_name="EXT-INT64"/><op_profile name="PRO-FP" and_name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="i16, i64 index" version_added="1.1" index_t="i64_t" in_out_t="i16_t">
          <op_profile name="PRO-INT" and_name="EXT-INT64"/><op_profile name="PRO-FP" and_name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="i32, i64 index" version_added="1.1" index_t="i64_t" in_out_t="i32_t">
          <op_profile name="PRO-INT" and_name="EXT-INT64"/><op_profile name="PRO-FP" and_name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="i64, i64 index" version_added="1.1" index_t="i64_t" in_out_t="i64_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp8e4m3, i64 index" version_added="1.1" index_t="i64_t" in_out_t="fp8e4m3_t">
          <op_profile name="EXT-FP8E4M3" and_name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp8e5m2, i64 index" version_added="1.1" index_t="i64_t" in_out_t="fp8e5m2_t">
          <op_profile name="EXT-FP8E5M2" and_name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp16, i64 index" version_added="1.1" index_t="i64_t" in_out_t="fp16_t">
          <op_profile name="PRO-FP" and_name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="bf16, i64 index" version_added="1.1" index_t="i64_t" in_out_t="bf16_t">
          <op_profile name="EXT-BF16" and_name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp32, i64 index" version_added="1.1" index_t="i64_t" in_out_t="fp32_t">
          <op_profile name="PRO-FP" and_name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="bool, i32 index" version_added="1.1" index_t="i32_t" in_out_t="bool_t">
          <op_profile name="PRO-INT"/><op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bool, i64 index" version_added="1.1" index_t="i64_t" in_out_t="bool_t">
          <op_profile name="PRO-INT" and_name="EXT-INT64"/><op_profile name="PRO-FP" and_name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="block scaled, any index" version_added="1.1">
          <op_profile name="DEDUCE-EXT"/>
          <type_set name="BLOCK_SCALED" values="bs32_fp8ue8m0_set_t"/>
          <type_set name="INDEX" values="i32_t i64_t"/>
          <type_bind type="in_out_t" set="BLOCK_SCALED"/>
          <type_bind type="index_t" set="INDEX"/>
        </typesupport>
      </operator>
      <operator>
        <name>ROW_GATHER</name>
        <arguments>
          <argument name="values" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="[N,K,C]">
            <description>K rows for each batch</description>
            <rank min="3" max="3"/>
          </argument>
          <argument name="indices" category="input" type="tensor_t" tensor-element-type="index_t" shape="[N,W]">
            <description>Row numbers, for each batch</description>
            <rank min="2" max="2"/>
          </argument>
          <argument name="row_count" category="input" type="tensor_t" tensor-element-type="i32_t" shape="[1]">
            <description>How many rows each index starts</description>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="[N,W*row_count,C]">
            <description>The run of rows that each index starts</description>
            <rank min="3" max="3"/>
          </argument>
        </arguments>
        <types><type name="index_t"/><type name="in_out_t"/></types>
        <typesupport mode="whole, any index" version_added="1.1">
          <op_profile name="PRO-INT" and_name="DEDUCE-EXT"/>
          <type_set name="WHOLE" values="bool_t i8_t i16_t i32_t i64_t"/>
          <type_set name="INDEX" values="i32_t i64_t"/>
          <type_bind type="in_out_t" set="WHOLE"/>
          <type_bind type="index_t" set="INDEX"/>
        </typesupport>
        <typesupport mode="whole or ieee, any index" version_added="1.1">
          <op_profile name="PRO-FP" and_name="DEDUCE-EXT"/>
          <type_set name="WHOLE_OR_IEEE" values="bool_t i8_t i16_t i32_t i64_t fp16_t fp32_t"/>
          <type_set name="INDEX" values="i32_t i64_t"/>
          <type_bind type="in_out_t" set="WHOLE_OR_IEEE"/>
          <type_bind type="index_t" set="INDEX"/>
        </typesupport>
        <typesupport mode="up to bf16, any index" version_added="1.1">
          <op_profile name="DEDUCE-EXT"/>
          <type_set name="UP_TO_BF16" values="fp8e4m3_t fp8e5m2_t bf16_t bs32_fp8ue8m0_set_t"/>
          <type_set name="INDEX" values="i32_t i64_t"/>
          <type_bind type="in_out_t" set="UP_TO_BF16"/>
          <type_bind type="index_t" set="INDEX"/>
        </typesupport>
      </operator>
      <operator>
        <name>ROW_GATHER_BLOCK_SCALED</name>
        <arguments>
          <argument name="values" category="input" type="tensor_list_t" tensor-element-type="in_out_t" tensor-element-scale-type="scale_t" shape="shape">
            <description>The rows, shaped [N,K,C], and then any scales, shaped [N,K,C/block_size]</description>
            <rank min="4" max="4"/>
          </argument>
          <argument name="indices" category="input" type="tensor_t" tensor-element-type="index_t" shape="[N,W]">
            <description>Row numbers, for each batch</description>
            <rank min="2" max="2"/>
          </argument>
          <argument name="row_count" category="input" type="tensor_t" tensor-element-type="i32_t" shape="[1]">
            <description>How many rows each index starts</description>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
          </argument>
          <argument name="block_size" category="attribute" type="block_size_t" tensor-element-type="-" shape="-">
            <description>How many values along the last dimension share a scale</description>
          </argument>
          <argument name="output" category="output" type="tensor_list_t" tensor-element-type="in_out_t" tensor-element-scale-type="scale_t" shape="shape1">
            <description>The chosen rows, shaped [N,W*row_count,C], and then any scales, shaped [N,W*row_count,C/block_size]</description>
            <rank min="4" max="4"/>
          </argument>
        </arguments>
        <types><type name="index_t"/><type name="in_out_t"/><type name="scale_t"/></types>
        <typesupport mode="i8, i32 index" version_added="1.1" index_t="i32_t" in_out_t="i8_t" scale_t="-">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i16, i32 index" version_added="1.1" index_t="i32_t" in_out_t="i16_t" scale_t="-">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i32, i32 index" version_added="1.1" index_t="i32_t" in_out_t="i32_t" scale_t="-">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i8, i32 index" version_added="1.1" index_t="i32_t" in_out_t="i8_t" scale_t="-">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="i16, i32 index" version_added="1.1" index_t="i32_t" in_out_t="i16_t" scale_t="-">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="i32, i32 index" version_added="1.1" index_t="i32_t" in_out_t="i32_t" scale_t="-">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="fp8e4m3, i32 index" version_added="1.1" index_t="i32_t" in_out_t="fp8e4m3_t" scale_t="-">
          <op_profile name="EXT-FP8E4M3"/>
        </typesupport>
        <typesupport mode="fp8e5m2, i32 index" version_added="1.1" index_t="i32_t" in_out_t="fp8e5m2_t" scale_t="-">
          <op_profile name="EXT-FP8E5M2"/>
        </typesupport>
        <typesupport mode="fp16, i32 index" version_added="1.1" index_t="i32_t" in_out_t="fp16_t" scale_t="-">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16, i32 index" version_added="1.1" index_t="i32_t" in_out_t="bf16_t" scale_t="-">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32, i32 index" version_added="1.1" index_t="i32_t" in_out_t="fp32_t" scale_t="-">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="i8, i64 index" version_added="1.1" index_t="i64_t" in_out_t="i8_t" scale_t="-">
          <op_profile name="PRO-INT" and_name="EXT-INT64"/><op_profile name="PRO-FP" and_name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="i16, i64 index" version_added="1.1" index_t="i64_t" in_out_t="i16_t" scale_t="-">
          <op_profile name="PRO-INT" and_name="EXT-INT64"/><op_profile name="PRO-FP" and_name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="i32, i64 index" version_added="1.1" index_t="i64_t" in_out_t="i32_t" scale_t="-">
          <op_profile name="PRO-INT" and_name="EXT-INT64"/><op_profile name="PRO-FP" and_name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="i64, i64 index" version_added="1.1" index_t="i64_t" in_out_t="i64_t" scale_t="-">
          <op_profile name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp8e4m3, i64 index" version_added="1.1" index_t="i64_t" in_out_t="fp8e4m3_t" scale_t="-">
          <op_profile name="EXT-FP8E4M3" and_name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp8e5m2, i64 index" version_added="1.1" index_t="i64_t" in_out_t="fp8e5m2_t" scale_t="-">
          <op_profile name="EXT-FP8E5M2" and_name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp16, i64 index" version_added="1.1" index_t="i64_t" in_out_t="fp16_t" scale_t="-">
          <op_profile name="PRO-FP" and_name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="bf16, i64 index" version_added="1.1" index_t="i64_t" in_out_t="bf16_t" scale_t="-">
          <op_profile name="EXT-BF16" and_name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp32, i64 index" version_added="1.1" index_t="i64_t" in_out_t="fp32_t" scale_t="-">
          <op_profile name="PRO-FP" and_name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="bool, i32 index" version_added="1.1" index_t="i32_t" in_out_t="bool_t" scale_t="-">
          <op_profile name="PRO-INT"/><op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bool, i64 index" version_added="1.1" index_t="i64_t" in_out_t="bool_t" scale_t="-">
          <op_profile name="PRO-INT" and_name="EXT-INT64"/><op_profile name="PRO-FP" and_name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp4e2m1, scaled, i32 index" version_added="1.1" index_t="i32_t" in_out_t="fp4e2m1_t" scale_t="fp8ue8m0_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP4E2M1"/>
        </typesupport>
        <typesupport mode="fp6e2m3, scaled, i32 index" version_added="1.1" index_t="i32_t" in_out_t="fp6e2m3_t" scale_t="fp8ue8m0_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP6E2M3"/>
        </typesupport>
        <typesupport mode="fp6e3m2, scaled, i32 index" version_added="1.1" index_t="i32_t" in_out_t="fp6e3m2_t" scale_t="fp8ue8m0_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP6E3M2"/>
        </typesupport>
        <typesupport mode="fp8e4m3, scaled, i32 index" version_added="1.1" index_t="i32_t" in_out_t="fp8e4m3_t" scale_t="fp8ue8m0_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP8E4M3"/>
        </typesupport>
        <typesupport mode="fp8e5m2, scaled, i32 index" version_added="1.1" index_t="i32_t" in_out_t="fp8e5m2_t" scale_t="fp8ue8m0_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP8E5M2"/>
        </typesupport>
        <typesupport mode="mxint8, scaled, i32 index" version_added="1.1" index_t="i32_t" in_out_t="mxint8_t" scale_t="fp8ue8m0_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-INT8"/>
        </typesupport>
        <typesupport mode="fp4e2m1, scaled, i64 index" version_added="1.1" index_t="i64_t" in_out_t="fp4e2m1_t" scale_t="fp8ue8m0_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP4E2M1" and_name2="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp6e2m3, scaled, i64 index" version_added="1.1" index_t="i64_t" in_out_t="fp6e2m3_t" scale_t="fp8ue8m0_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP6E2M3" and_name2="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp6e3m2, scaled, i64 index" version_added="1.1" index_t="i64_t" in_out_t="fp6e3m2_t" scale_t="fp8ue8m0_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP6E3M2" and_name2="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp8e4m3, scaled, i64 index" version_added="1.1" index_t="i64_t" in_out_t="fp8e4m3_t" scale_t="fp8ue8m0_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP8E4M3" and_name2="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp8e5m2, scaled, i64 index" version_added="1.1" index_t="i64_t" in_out_t="fp8e5m2_t" scale_t="fp8ue8m0_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP8E5M2" and_name2="EXT-INT64"/>
        </typesupport>
        <typesupport mode="mxint8, scaled, i64 index" version_added="1.1" index_t="i64_t" in_out_t="mxint8_t" scale_t="fp8ue8m0_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-INT8" and_name2="EXT-INT64"/>
        </typesupport>
      </operator>
      <operator>
        <name>SCATTER</name>
        <arguments>
          <argument name="values_in" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="[N,K,C]">
            <description>K rows for each batch</description>
            <rank min="3" max="3"/>
          </argument>
          <argument name="indices" category="input" type="tensor_t" tensor-element-type="index_t" shape="[N,W]">
            <description>Row numbers, for each batch</description>
            <rank min="2" max="2"/>
          </argument>
          <argument name="input" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="[N,W,C]">
            <description>The row to store at each index</description>
            <rank min="3" max="3"/>
          </argument>
          <argument name="values_out" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="[N,K,C]">
            <description>values_in, with those rows replaced</description>
            <rank min="3" max="3"/>
          </argument>
        </arguments>
        <types><type name="index_t"/><type name="in_out_t"/></types>
        <typesupport mode="i8, i32 index" version_added="1.0" index_t="i32_t" in_out_t="i8_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i16, i32 index" version_added="1.0" index_t="i32_t" in_out_t="i16_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i32, i32 index" version_added="1.0" index_t="i32_t" in_out_t="i32_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i8, i32 index" version_added="1.1" index_t="i32_t" in_out_t="i8_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="i16, i32 index" version_added="1.1" index_t="i32_t" in_out_t="i16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="i32, i32 index" version_added="1.1" index_t="i32_t" in_out_t="i32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="fp8e4m3, i32 index" version_added="1.0" index_t="i32_t" in_out_t="fp8e4m3_t">
          <op_profile name="EXT-FP8E4M3"/>
        </typesupport>
        <typesupport mode="fp8e5m2, i32 index" version_added="1.0" index_t="i32_t" in_out_t="fp8e5m2_t">
          <op_profile name="EXT-FP8E5M2"/>
        </typesupport>
        <typesupport mode="fp16, i32 index" version_added="1.0" index_t="i32_t" in_out_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16, i32 index" version_added="1.0" index_t="i32_t" in_out_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32, i32 index" version_added="1.0" index_t="i32_t" in_out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="i8, i64 index" version_added="1.1" index_t="i64_t" in_out_t="i8_t">
          <op_profile name="PRO-INT" and_name="EXT-INT64"/><op_profile name="PRO-FP" and_name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="i16, i64 index" version_added="1.1" index_t="i64_t" in_out_t="i16_t">
          <op_profile name="PRO-INT" and_name="EXT-INT64"/><op_profile name="PRO-FP" and_name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="i32, i64 index" version_added="1.1" index_t="i64_t" in_out_t="i32_t">
          <op_profile name="PRO-INT" and_name="EXT-INT64"/><op_profile name="PRO-FP" and_name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="i64, i64 index" version_added="1.1" index_t="i64_t" in_out_t="i64_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp8e4m3, i64 index" version_added="1.1" index_t="i64_t" in_out_t="fp8e4m3_t">
          <op_profile name="EXT-FP8E4M3" and_name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp8e5m2, i64 index" version_added="1.1" index_t="i64_t" in_out_t="fp8e5m2_t">
          <op_profile name="EXT-FP8E5M2" and_name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp16, i64 index" version_added="1.1" index_t="i64_t" in_out_t="fp16_t">
          <op_profile name="PRO-FP" and_name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="bf16, i64 index" version_added="1.1" index_t="i64_t" in_out_t="bf16_t">
          <op_profile name="EXT-BF16" and_name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp32, i64 index" version_added="1.1" index_t="i64_t" in_out_t="fp32_t">
          <op_profile name="PRO-FP" and_name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="bool, i32 index" version_added="1.1" index_t="i32_t" in_out_t="bool_t">
          <op_profile name="PRO-INT"/><op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bool, i64 index" version_added="1.1" index_t="i64_t" in_out_t="bool_t">
          <op_profile name="PRO-INT" and_name="EXT-INT64"/><op_profile name="PRO-FP" and_name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="block scaled, any index" version_added="1.1">
          <op_profile name="DEDUCE-EXT"/>
          <type_set name="BLOCK_SCALED" values="bs32_fp8ue8m0_set_t"/>
          <type_set name="INDEX" values="i32_t i64_t"/>
          <type_bind type="in_out_t" set="BLOCK_SCALED"/>
          <type_bind type="index_t" set="INDEX"/>
        </typesupport>
      </operator>
    </operatorgroup>
    <operatorgroup name="image">
      <operator>
        <name>RESIZE</name>
        <arguments>
          <argument name="input" category="input" type="tensor_t" tensor-element-type="in_t" shape="[N,IH,IW,C]">
            <description>Images, channels last</description>
            <rank min="4" max="4"/>
          </argument>
          <argument name="scale" category="input" type="shape_t" tensor-element-type="-" shape="[4]">
            <description>The factors, as fractions: [scale_y_n, scale_y_d, scale_x_n, scale_x_d]</description>
            <levellimit value="scale_y_n/scale_y_d" limit="MAX_SCALE"/>
            <levellimit value="scale_x_n/scale_x_d" limit="MAX_SCALE"/>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="offset" category="input" type="shape_t" tensor-element-type="-" shape="[2]">
            <description>Where sampling starts: [offset_y, offset_x]</description>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="border" category="input" type="shape_t" tensor-element-type="-" shape="[2]">
            <description>Where sampling ends, from the last pixel: [border_y, border_x]</description>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="mode" category="attribute" type="resize_mode_t" tensor-element-type="-" shape="-">
            <description>How to sample: NEAREST_NEIGHBOR, or BILINEAR</description>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="out_t" shape="[N,OH,OW,C]">
            <description>The resampled images</description>
            <rank min="4" max="4"/>
          </argument>
        </arguments>
        <types><type name="resize_t"/><type name="in_t"/><type name="out_t"/></types>
        <typesupport mode="i8 into i32 (BILINEAR only)" version_added="1.0" resize_t="i16_t" in_t="i8_t" out_t="i32_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i8 (NEAREST_NEIGHBOR only)" version_added="1.0" resize_t="i16_t" in_t="i8_t" out_t="i8_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i16 into i48 (BILINEAR only)" version_added="1.0" resize_t="i16_t" in_t="i16_t" out_t="i48_t">
          <op_profile name="EXT-INT16"/>
        </typesupport>
        <typesupport mode="i16 (NEAREST_NEIGHBOR only)" version_added="1.0" resize_t="i16_t" in_t="i16_t" out_t="i16_t">
          <op_profile name="EXT-INT16"/>
        </typesupport>
        <typesupport mode="fp16" version_added="1.0" resize_t="fp16_t" in_t="fp16_t" out_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16" version_added="1.0" resize_t="bf16_t" in_t="bf16_t" out_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.0" resize_t="fp32_t" in_t="fp32_t" out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="fp8" version_added="1.1" resize_t="fp32_t">
          <op_profile name="DEDUCE-EXT"/>
          <type_set name="FP8" values="fp8e4m3_t fp8e5m2_t"/>
          <type_bind type="in_t" set="FP8"/>
          <type_bind type="out_t" set="FP8" same_as="in_t"/>
        </typesupport>
        <typesupport mode="block scaled (NEAREST_NEIGHBOR only)" version_added="1.1" resize_t="fp32_t">
          <op_profile name="DEDUCE-EXT"/>
          <type_set name="BLOCK_SCALED" values="bs32_fp8ue8m0_set_t"/>
          <type_bind type="in_t" set="BLOCK_SCALED"/>
          <type_bind type="out_t" set="BLOCK_SCALED" same_as="in_t"/>
        </typesupport>
      </operator>
    </operatorgroup>
    <operatorgroup name="type-conversion">
      <operator>
        <name>CAST</name>
        <arguments>
          <argument name="input" category="input" type="tensor_t" tensor-element-type="in_t" shape="shape">
            <description>The values to convert</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="input_unsigned" category="attribute" type="bool_t" tensor-element-type="-" shape="-" optional="true">
            <description>True reads an integer input as unsigned; the default is false</description>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="out_t" shape="shape">
            <description>The same values in the new type</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_t"/><type name="out_t"/></types>
        <typesupport mode="bool into int" version_added="1.0" in_t="bool_t">
          <op_profile name="PRO-INT"/>
          <type_set name="INT" values="i8_t i16_t i32_t"/>
          <type_bind type="out_t" set="INT"/>
        </typesupport>
        <typesupport mode="bool or i32 into i64" version_added="1.1" out_t="i64_t">
          <op_profile name="EXT-INT64"/>
          <type_set name="BOOL_OR_I32" values="bool_t i32_t"/>
          <type_bind type="in_t" set="BOOL_OR_I32"/>
        </typesupport>
        <typesupport mode="bool into fp32" version_added="1.1" in_t="bool_t" out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="int into bool" version_added="1.0" out_t="bool_t">
          <op_profile name="PRO-INT"/>
          <type_set name="INT" values="i8_t i16_t i32_t"/>
          <type_bind type="in_t" set="INT"/>
        </typesupport>
        <typesupport mode="i64 into bool or i32" version_added="1.1" in_t="i64_t">
          <op_profile name="EXT-INT64"/>
          <type_set name="BOOL_OR_I32" values="bool_t i32_t"/>
          <type_bind type="out_t" set="BOOL_OR_I32"/>
        </typesupport>
        <typesupport mode="i8 into i16 or i32" version_added="1.0" in_t="i8_t">
          <op_profile name="PRO-INT"/>
          <type_set name="I16_OR_I32" values="i16_t i32_t"/>
          <type_bind type="out_t" set="I16_OR_I32"/>
        </typesupport>
        <typesupport mode="i16 into i8 or i32" version_added="1.0" in_t="i16_t">
          <op_profile name="PRO-INT"/>
          <type_set name="I8_OR_I32" values="i8_t i32_t"/>
          <type_bind type="out_t" set="I8_OR_I32"/>
        </typesupport>
        <typesupport mode="i32 into i8 or i16" version_added="1.0" in_t="i32_t">
          <op_profile name="PRO-INT"/>
          <type_set name="I8_OR_I16" values="i8_t i16_t"/>
          <type_bind type="out_t" set="I8_OR_I16"/>
        </typesupport>
        <typesupport mode="int into fp16 or fp32" version_added="1.0">
          <op_profile name="PRO-FP"/>
          <type_set name="INT" values="i8_t i16_t i32_t"/>
          <type_set name="FP16_OR_FP32" values="fp16_t fp32_t"/>
          <type_bind type="in_t" set="INT"/>
          <type_bind type="out_t" set="FP16_OR_FP32"/>
        </typesupport>
        <typesupport mode="fp16 or fp32 into int" version_added="1.0">
          <op_profile name="PRO-FP"/>
          <type_set name="FP16_OR_FP32" values="fp16_t fp32_t"/>
          <type_set name="INT" values="i8_t i16_t i32_t"/>
          <type_bind type="in_t" set="FP16_OR_FP32"/>
          <type_bind type="out_t" set="INT"/>
        </typesupport>
        <typesupport mode="fp16 into fp32" version_added="1.0" in_t="fp16_t" out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="fp32 into fp16" version_added="1.0" in_t="fp32_t" out_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="fp32 into bool" version_added="1.1" in_t="fp32_t" out_t="bool_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="int or fp32 into bf16" version_added="1.0" out_t="bf16_t">
          <op_profile name="EXT-BF16"/>
          <type_set name="INT_OR_FP32" values="i8_t i16_t i32_t fp32_t"/>
          <type_bind type="in_t" set="INT_OR_FP32"/>
        </typesupport>
        <typesupport mode="bf16 into int or fp32" version_added="1.0" in_t="bf16_t">
          <op_profile name="EXT-BF16"/>
          <type_set name="INT_OR_FP32" values="i8_t i16_t i32_t fp32_t"/>
          <type_bind type="out_t" set="INT_OR_FP32"/>
        </typesupport>
        <typesupport mode="wide float into fp8" version_added="1.0">
          <op_profile name="DEDUCE-EXT"/>
          <type_set name="WIDE_FLOAT" values="bf16_t fp16_t fp32_t"/>
          <type_set name="FP8" values="fp8e4m3_t fp8e5m2_t"/>
          <type_bind type="in_t" set="WIDE_FLOAT"/>
          <type_bind type="out_t" set="FP8"/>
        </typesupport>
        <typesupport mode="fp8 into wide float" version_added="1.0">
          <op_profile name="DEDUCE-EXT"/>
          <type_set name="FP8" values="fp8e4m3_t fp8e5m2_t"/>
          <type_set name="WIDE_FLOAT" values="bf16_t fp16_t fp32_t"/>
          <type_bind type="in_t" set="FP8"/>
          <type_bind type="out_t" set="WIDE_FLOAT"/>
        </typesupport>
        <typesupport mode="plain float into block scaled" version_added="1.1">
          <op_profile name="DEDUCE-EXT"/>
          <type_set name="PLAIN_FLOAT" values="fp8e4m3_t fp8e5m2_t fp16_t bf16_t fp32_t"/>
          <type_set name="BLOCK_SCALED" values="bs32_fp8ue8m0_set_t"/>
          <type_bind type="in_t" set="PLAIN_FLOAT"/>
          <type_bind type="out_t" set="BLOCK_SCALED"/>
        </typesupport>
        <typesupport mode="block scaled into plain float" version_added="1.1">
          <op_profile name="DEDUCE-EXT"/>
          <type_set name="BLOCK_SCALED" values="bs32_fp8ue8m0_set_t"/>
          <type_set name="PLAIN_FLOAT" values="fp8e4m3_t fp8e5m2_t fp16_t bf16_t fp32_t"/>
          <type_bind type="in_t" set="BLOCK_SCALED"/>
          <type_bind type="out_t" set="PLAIN_FLOAT"/>
        </typesupport>
      </operator>
      <operator>
        <name>CAST_FROM_BLOCK_SCALED</name>
        <arguments>
          <argument name="input_data" category="input" type="tensor_t" tensor-element-type="in_t" shape="shape">
            <description>The values before scaling</description>
            <levellimit value="rank(input_data)" limit="MAX_RANK"/>
            <rank min="1" max="MAX_RANK"/>
          </argument>
          <argument name="input_scale" category="input" type="tensor_t" tensor-element-type="scale_t" shape="in_scale_shape">
            <description>One scale for each block of input_data</description>
            <levellimit value="rank(input_scale)" limit="MAX_RANK"/>
            <rank min="1" max="MAX_RANK"/>
          </argument>
          <argument name="block_size" category="attribute" type="block_size_t" tensor-element-type="-" shape="-">
            <description>How many values along the last dimension share a scale</description>
          </argument>
          <argument name="output_data" category="output" type="tensor_t" tensor-element-type="out_t" shape="shape">
            <description>Each value times its scale</description>
            <rank min="1" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_t"/><type name="scale_t"/><type name="out_t"/></types>
        <typesupport mode="fp4e2m1 into bf16, scaled" version_added="1.1" in_t="fp4e2m1_t" scale_t="fp8ue8m0_t" out_t="bf16_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP4E2M1" and_name2="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp6e2m3 into bf16, scaled" version_added="1.1" in_t="fp6e2m3_t" scale_t="fp8ue8m0_t" out_t="bf16_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP6E2M3" and_name2="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp6e3m2 into bf16, scaled" version_added="1.1" in_t="fp6e3m2_t" scale_t="fp8ue8m0_t" out_t="bf16_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP6E3M2" and_name2="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp8e4m3 into bf16, scaled" version_added="1.1" in_t="fp8e4m3_t" scale_t="fp8ue8m0_t" out_t="bf16_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP8E4M3" and_name2="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp8e5m2 into bf16, scaled" version_added="1.1" in_t="fp8e5m2_t" scale_t="fp8ue8m0_t" out_t="bf16_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP8E5M2" and_name2="EXT-BF16"/>
        </typesupport>
        <typesupport mode="mxint8 into bf16, scaled" version_added="1.1" in_t="mxint8_t" scale_t="fp8ue8m0_t" out_t="bf16_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-INT8" and_name2="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp4e2m1 into fp32, scaled" version_added="1.1" in_t="fp4e2m1_t" scale_t="fp8ue8m0_t" out_t="fp32_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP4E2M1"/>
        </typesupport>
        <typesupport mode="fp6e2m3 into fp32, scaled" version_added="1.1" in_t="fp6e2m3_t" scale_t="fp8ue8m0_t" out_t="fp32_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP6E2M3"/>
        </typesupport>
        <typesupport mode="fp6e3m2 into fp32, scaled" version_added="1.1" in_t="fp6e3m2_t" scale_t="fp8ue8m0_t" out_t="fp32_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP6E3M2"/>
        </typesupport>
        <typesupport mode="fp8e4m3 into fp32, scaled" version_added="1.1" in_t="fp8e4m3_t" scale_t="fp8ue8m0_t" out_t="fp32_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP8E4M3"/>
        </typesupport>
        <typesupport mode="fp8e5m2 into fp32, scaled" version_added="1.1" in_t="fp8e5m2_t" scale_t="fp8ue8m0_t" out_t="fp32_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP8E5M2"/>
        </typesupport>
        <typesupport mode="mxint8 into fp32, scaled" version_added="1.1" in_t="mxint8_t" scale_t="fp8ue8m0_t" out_t="fp32_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-INT8"/>
        </typesupport>
      </operator>
      <operator>
        <name>CAST_TO_BLOCK_SCALED</name>
        <arguments>
          <argument name="input_data" category="input" type="tensor_t" tensor-element-type="in_t" shape="shape">
            <description>The values to split into blocks</description>
            <levellimit value="rank(input_data)" limit="MAX_RANK"/>
            <rank min="1" max="MAX_RANK"/>
          </argument>
          <argument name="block_size" category="attribute" type="block_size_t" tensor-element-type="-" shape="-">
            <description>How many values along the last dimension share a scale</description>
          </argument>
          <argument name="output_data" category="output" type="tensor_t" tensor-element-type="out_t" shape="shape">
            <description>Each value over its scale</description>
            <rank min="1" max="MAX_RANK"/>
          </argument>
          <argument name="output_scale" category="output" type="tensor_t" tensor-element-type="scale_t" shape="out_scale_shape">
            <description>The scale chosen for each block</description>
            <rank min="1" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_t"/><type name="scale_t"/><type name="out_t"/></types>
        <typesupport mode="bf16 into fp4e2m1, scaled" version_added="1.1" in_t="bf16_t" scale_t="fp8ue8m0_t" out_t="fp4e2m1_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP4E2M1"/>
        </typesupport>
        <typesupport mode="bf16 into fp6e2m3, scaled" version_added="1.1" in_t="bf16_t" scale_t="fp8ue8m0_t" out_t="fp6e2m3_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP6E2M3" and_name2="EXT-BF16"/>
        </typesupport>
        <typesupport mode="bf16 into fp6e3m2, scaled" version_added="1.1" in_t="bf16_t" scale_t="fp8ue8m0_t" out_t="fp6e3m2_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP6E3M2" and_name2="EXT-BF16"/>
        </typesupport>
        <typesupport mode="bf16 into fp8e4m3, scaled" version_added="1.1" in_t="bf16_t" scale_t="fp8ue8m0_t" out_t="fp8e4m3_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP8E4M3" and_name2="EXT-BF16"/>
        </typesupport>
        <typesupport mode="bf16 into fp8e5m2, scaled" version_added="1.1" in_t="bf16_t" scale_t="fp8ue8m0_t" out_t="fp8e5m2_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP8E5M2" and_name2="EXT-BF16"/>
        </typesupport>
        <typesupport mode="bf16 into mxint8, scaled" version_added="1.1" in_t="bf16_t" scale_t="fp8ue8m0_t" out_t="mxint8_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-INT8" and_name2="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32 into fp4e2m1, scaled" version_added="1.1" in_t="fp32_t" scale_t="fp8ue8m0_t" out_t="fp4e2m1_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP4E2M1"/>
        </typesupport>
        <typesupport mode="fp32 into fp6e2m3, scaled" version_added="1.1" in_t="fp32_t" scale_t="fp8ue8m0_t" out_t="fp6e2m3_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP6E2M3"/>
        </typesupport>
        <typesupport mode="fp32 into fp6e3m2, scaled" version_added="1.1" in_t="fp32_t" scale_t="fp8ue8m0_t" out_t="fp6e3m2_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP6E3M2"/>
        </typesupport>
        <typesupport mode="fp32 into fp8e4m3, scaled" version_added="1.1" in_t="fp32_t" scale_t="fp8ue8m0_t" out_t="fp8e4m3_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP8E4M3"/>
        </typesupport>
        <typesupport mode="fp32 into fp8e5m2, scaled" version_added="1.1" in_t="fp32_t" scale_t="fp8ue8m0_t" out_t="fp8e5m2_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-FP8E5M2"/>
        </typesupport>
        <typesupport mode="fp32 into mxint8, scaled" version_added="1.1" in_t="fp32_t" scale_t="fp8ue8m0_t" out_t="mxint8_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-MX-INT8"/>
        </typesupport>
      </operator>
      <operator>
        <name>RESCALE</name>
        <arguments>
          <argument name="input" category="input" type="tensor_t" tensor-element-type="in_t" shape="shape">
            <description>The quantized values</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="multiplier" category="input" type="tensor_t" tensor-element-type="mul_t" shape="[NC]">
            <description>The factor for each channel, or one for all</description>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="shift" category="input" type="tensor_t" tensor-element-type="i8_t" shape="[NC]">
            <description>The bits to drop for each channel, or one count for all</description>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="input_zp" category="input" type="tensor_t" tensor-element-type="in_t" shape="[1]">
            <description>Subtracted first: anything for 8 bits, 0 or 32768 for unsigned 16 bits, else 0</description>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="output_zp" category="input" type="tensor_t" tensor-element-type="out_t" shape="[1]">
            <description>Added last: anything for 8 bits, 0 or 32768 for unsigned 16 bits, else 0</description>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/></ctc>
            <ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>
          </argument>
          <argument name="scale32" category="attribute" type="bool_t" tensor-element-type="-" shape="-">
            <description>Makes mul_t i32_t if true, and i16_t if false</description>
          </argument>
          <argument name="rounding_mode" category="attribute" type="rounding_mode_t" tensor-element-type="-" shape="-">
            <description>How the dropped bits are rounded</description>
          </argument>
          <argument name="per_channel" category="attribute" type="bool_t" tensor-element-type="-" shape="-">
            <description>True makes NC the last dimension of the input; false makes it 1</description>
          </argument>
          <argument name="input_unsigned" category="attribute" type="bool_t" tensor-element-type="-" shape="-">
            <description>True reads the input as unsigned</description>
          </argument>
          <argument name="output_unsigned" category="attribute" type="bool_t" tensor-element-type="-" shape="-">
            <description>True writes the result as unsigned</description>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="out_t" shape="shape">
            <description>The requantized values</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_t"/><type name="out_t"/></types>
        <typesupport mode="i8" version_added="1.0" in_t="i8_t" out_t="i8_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i8 into i16" version_added="1.0" in_t="i8_t" out_t="i16_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i8 into i32" version_added="1.0" in_t="i8_t" out_t="i32_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i16 into i8" version_added="1.0" in_t="i16_t" out_t="i8_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i16" version_added="1.0" in_t="i16_t" out_t="i16_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i16 into i32" version_added="1.0" in_t="i16_t" out_t="i32_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i32 into i8" version_added="1.0" in_t="i32_t" out_t="i8_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i32 into i16" version_added="1.0" in_t="i32_t" out_t="i16_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i32" version_added="1.0" in_t="i32_t" out_t="i32_t">
          <op_profile name="PRO-INT"/>
        </typesupport>
        <typesupport mode="i48 into i8" version_added="1.0" in_t="i48_t" out_t="i8_t">
          <op_profile name="EXT-INT16"/>
        </typesupport>
        <typesupport mode="i48 into i16" version_added="1.0" in_t="i48_t" out_t="i16_t">
          <op_profile name="EXT-INT16"/>
        </typesupport>
        <typesupport mode="i48 into i32" version_added="1.0" in_t="i48_t" out_t="i32_t">
          <op_profile name="EXT-INT16"/>
        </typesupport>
      </operator>
    </operatorgroup>
    <operatorgroup name="data-node">
      <operator>
        <name>CONST</name>
        <arguments>
          <argument name="values" category="attribute" type="tensor_t" tensor-element-type="out_t" shape="shape">
            <description>The elements</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="out_t" shape="shape">
            <description>Those elements as a tensor</description>
            <rank min="0" max="MAX_RANK"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
          </argument>
        </arguments>
        <types><type name="out_t"/></types>
        <typesupport mode="bool" version_added="1.0" out_t="bool_t">
          <op_profile name="PRO-INT"/><op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="i4" version_added="1.0" out_t="i4_t">
          <op_profile name="EXT-INT4"/>
        </typesupport>
        <typesupport mode="i8" version_added="1.0" out_t="i8_t">
          <op_profile name="PRO-INT"/><op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="i16" version_added="1.0" out_t="i16_t">
          <op_profile name="PRO-INT"/><op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="i32" version_added="1.0" out_t="i32_t">
          <op_profile name="PRO-INT"/><op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="i48" version_added="1.0" out_t="i48_t">
          <op_profile name="EXT-INT16"/>
        </typesupport>
        <typesupport mode="i64" version_added="1.1" out_t="i64_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp8e4m3" version_added="1.0" out_t="fp8e4m3_t">
          <op_profile name="EXT-FP8E4M3"/>
        </typesupport>
        <typesupport mode="fp8e5m2" version_added="1.0" out_t="fp8e5m2_t">
          <op_profile name="EXT-FP8E5M2"/>
        </typesupport>
        <typesupport mode="fp16" version_added="1.0" out_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16" version_added="1.0" out_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.0" out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="fp8ue8m0" version_added="1.1" out_t="fp8ue8m0_t">
          <op_profile name="EXT-MX-COMMON"/>
        </typesupport>
        <typesupport mode="fp6e3m2" version_added="1.1" out_t="fp6e3m2_t">
          <op_profile name="EXT-MX-FP6E3M2"/>
        </typesupport>
        <typesupport mode="fp6e2m3" version_added="1.1" out_t="fp6e2m3_t">
          <op_profile name="EXT-MX-FP6E2M3"/>
        </typesupport>
        <typesupport mode="fp4e2m1" version_added="1.1" out_t="fp4e2m1_t">
          <op_profile name="EXT-MX-FP4E2M1"/>
        </typesupport>
        <typesupport mode="mxint8" version_added="1.1" out_t="mxint8_t">
          <op_profile name="EXT-MX-INT8"/>
        </typesupport>
        <typesupport mode="block scaled" version_added="1.1">
          <op_profile name="DEDUCE-EXT"/>
          <type_set name="BLOCK_SCALED" values="bs32_fp8ue8m0_set_t"/>
          <type_bind type="out_t" set="BLOCK_SCALED"/>
        </typesupport>
      </operator>
      <operator>
        <name>IDENTITY</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>Any tensor</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="output" category="output" type="tensor_t" tensor-element-type="in_out_t" shape="shape">
            <description>A copy of it</description>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_out_t"/></types>
        <typesupport mode="bool" version_added="1.0" in_out_t="bool_t">
          <op_profile name="PRO-INT"/><op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="i4" version_added="1.0" in_out_t="i4_t">
          <op_profile name="EXT-INT4"/>
        </typesupport>
        <typesupport mode="i8" version_added="1.0" in_out_t="i8_t">
          <op_profile name="PRO-INT"/><op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="i16" version_added="1.0" in_out_t="i16_t">
          <op_profile name="PRO-INT"/><op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="i32" version_added="1.0" in_out_t="i32_t">
          <op_profile name="PRO-INT"/><op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="i48" version_added="1.0" in_out_t="i48_t">
          <op_profile name="EXT-INT16"/>
        </typesupport>
        <typesupport mode="i64" version_added="1.1" in_out_t="i64_t">
          <op_profile name="EXT-INT64"/>
        </typesupport>
        <typesupport mode="fp8e4m3" version_added="1.0" in_out_t="fp8e4m3_t">
          <op_profile name="EXT-FP8E4M3"/>
        </typesupport>
        <typesupport mode="fp8e5m2" version_added="1.0" in_out_t="fp8e5m2_t">
          <op_profile name="EXT-FP8E5M2"/>
        </typesupport>
        <typesupport mode="fp16" version_added="1.0" in_out_t="fp16_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="bf16" version_added="1.0" in_out_t="bf16_t">
          <op_profile name="EXT-BF16"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.0" in_out_t="fp32_t">
          <op_profile name="PRO-FP"/>
        </typesupport>
        <typesupport mode="block scaled" version_added="1.1">
          <op_profile name="DEDUCE-EXT"/>
          <type_set name="BLOCK_SCALED" values="bs32_fp8ue8m0_set_t"/>
          <type_bind type="in_out_t" set="BLOCK_SCALED"/>
        </typesupport>
      </operator>
    </operatorgroup>
    <operatorgroup name="custom">
      <operator>
        <name>CUSTOM</name>
        <arguments>
          <argument name="input_list" category="input" type="tensor_list_t" tensor-element-type="-" shape="-">
            <description>The operands</description>
            <levellimit value="length(tensor_list_shape(input_list))" limit="MAX_TENSOR_LIST_SIZE"/>
          </argument>
          <argument name="operator_name" category="attribute" type="String" tensor-element-type="-" shape="-">
            <description>Which operator of the backend to run</description>
          </argument>
          <argument name="domain_name" category="attribute" type="String" tensor-element-type="-" shape="-">
            <description>Who defines that name, so that two vendors can both use it</description>
          </argument>
          <argument name="implementation_attrs" category="attribute" type="String" tensor-element-type="-" shape="-">
            <description>Settings that only the backend reads</description>
          </argument>
          <argument name="output_list" category="output" type="tensor_list_t" tensor-element-type="-" shape="-">
            <description>The results</description>
            <levellimit value="length(tensor_list_shape(output_list))" limit="MAX_TENSOR_LIST_SIZE"/>
          </argument>
        </arguments>
        <typesupport mode="any" version_added="1.0">
          <op_profile name="PRO-INT"/><op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
    </operatorgroup>
    <operatorgroup name="control-flow">
      <operator>
        <name>COND_IF</name>
        <arguments>
          <argument name="condition" category="input" type="tensor_t" tensor-element-type="bool_t" shape="shape">
            <description>A single truth value that picks the branch</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="input_list" category="input" type="tensor_list_t" tensor-element-type="-" shape="-">
            <description>Passed to the branch</description>
            <levellimit value="length(tensor_list_shape(input_list))" limit="MAX_TENSOR_LIST_SIZE"/>
          </argument>
          <argument name="then_graph" category="attribute" type="tosa_graph_t" tensor-element-type="-" shape="-">
            <description>The branch for true</description>
          </argument>
          <argument name="else_graph" category="attribute" type="tosa_graph_t" tensor-element-type="-" shape="-">
            <description>The branch for false</description>
          </argument>
          <argument name="output_list" category="output" type="tensor_list_t" tensor-element-type="-" shape="-">
            <description>What the branch returns</description>
            <levellimit value="length(tensor_list_shape(output_list))" limit="MAX_TENSOR_LIST_SIZE"/>
          </argument>
        </arguments>
        <typesupport mode="any" version_added="1.0">
          <op_profile name="EXT-CONTROLFLOW"/>
        </typesupport>
      </operator>
      <operator>
        <name>WHILE_LOOP</name>
        <arguments>
          <argument name="input_list" category="input" type="tensor_list_t" tensor-element-type="-" shape="-">
            <description>The state before the first round</description>
            <levellimit value="length(tensor_list_shape(input_list))" limit="MAX_TENSOR_LIST_SIZE"/>
          </argument>
          <argument name="cond_graph" category="attribute" type="tosa_graph_t" tensor-element-type="-" shape="-">
            <description>Says, from the state, whether to go on</description>
          </argument>
          <argument name="body_graph" category="attribute" type="tosa_graph_t" tensor-element-type="-" shape="-">
            <description>Makes the next state</description>
          </argument>
          <argument name="output_list" category="output" type="tensor_list_t" tensor-element-type="-" shape="-">
            <description>The state after the last round</description>
            <levellimit value="length(tensor_list_shape(output_list))" limit="MAX_TENSOR_LIST_SIZE"/>
          </argument>
        </arguments>
        <typesupport mode="any" version_added="1.0">
          <op_profile name="EXT-CONTROLFLOW"/>
        </typesupport>
      </operator>
    </operatorgroup>
    <operatorgroup name="variable">
      <operator>
        <name>VARIABLE</name>
        <arguments>
          <argument name="name" category="attribute" type="String" tensor-element-type="-" shape="-">
            <description>Names the variable; no other has this name</description>
          </argument>
          <argument name="var_shape" category="attribute" type="shape_t" tensor-element-type="tensor_size_t" shape="-">
            <description>Its dimensions</description>
          </argument>
          <argument name="type" category="attribute" type="var_t" tensor-element-type="-" shape="-">
            <description>What it holds</description>
          </argument>
          <argument name="initial_value" category="attribute" type="tensor_t" tensor-element-type="in_t" shape="shape" optional="true">
            <description>Its content before the first write, if it has any</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="in_t"/></types>
        <typesupport mode="i8" version_added="1.0" in_t="i8_t">
          <op_profile name="PRO-INT" and_name="EXT-VARIABLE"/>
        </typesupport>
        <typesupport mode="fp16" version_added="1.0" in_t="fp16_t">
          <op_profile name="PRO-FP" and_name="EXT-VARIABLE"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.0" in_t="fp32_t">
          <op_profile name="PRO-FP" and_name="EXT-VARIABLE"/>
        </typesupport>
      </operator>
      <operator>
        <name>VARIABLE_WRITE</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_t" shape="shape">
            <description>The new content</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
          <argument name="name" category="attribute" type="String" tensor-element-type="-" shape="-">
            <description>Which variable to set</description>
          </argument>
        </arguments>
        <types><type name="in_t"/></types>
        <typesupport mode="i8" version_added="1.0" in_t="i8_t">
          <op_profile name="PRO-INT" and_name="EXT-VARIABLE"/>
        </typesupport>
        <typesupport mode="fp16" version_added="1.0" in_t="fp16_t">
          <op_profile name="PRO-FP" and_name="EXT-VARIABLE"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.0" in_t="fp32_t">
          <op_profile name="PRO-FP" and_name="EXT-VARIABLE"/>
        </typesupport>
      </operator>
      <operator>
        <name>VARIABLE_READ</name>
        <arguments>
          <argument name="name" category="attribute" type="String" tensor-element-type="-" shape="-">
            <description>Which variable to get</description>
          </argument>
          <argument name="output1" category="output" type="tensor_t" tensor-element-type="out_t" shape="shape">
            <description>Its present content</description>
            <levellimit value="rank(shape)" limit="MAX_RANK"/>
            <rank min="0" max="MAX_RANK"/>
          </argument>
        </arguments>
        <types><type name="out_t"/></types>
        <typesupport mode="i8" version_added="1.0" out_t="i8_t">
          <op_profile name="PRO-INT" and_name="EXT-VARIABLE"/>
        </typesupport>
        <typesupport mode="fp16" version_added="1.0" out_t="fp16_t">
          <op_profile name="PRO-FP" and_name="EXT-VARIABLE"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.0" out_t="fp32_t">
          <op_profile name="PRO-FP" and_name="EXT-VARIABLE"/>
        </typesupport>
      </operator>
    </operatorgroup>
    <operatorgroup name="shape">
      <operator>
        <name>ADD_SHAPE</name>
        <arguments>
          <argument name="input1" category="input" type="shape_t" tensor-element-type="-" shape="-">
            <description>The left operand</description>
            <levellimit value="length(input1)" limit="MAX_SHAPE_LEN"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
          </argument>
          <argument name="input2" category="input" type="shape_t" tensor-element-type="-" shape="-">
            <description>The right operand</description>
            <levellimit value="length(input2)" limit="MAX_SHAPE_LEN"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
          </argument>
          <argument name="output" category="output" type="shape_t" tensor-element-type="-" shape="-">
            <description>The sums</description>
          </argument>
        </arguments>
        <types><type name="shape_t"/></types>
        <typesupport mode="sizes" version_added="1.1" shape_t="tensor_size_t">
          <op_profile name="EXT-SHAPE"/>
        </typesupport>
      </operator>
      <operator>
        <name>ASSERT_EQUAL_SHAPE</name>
        <arguments>
          <argument name="input1" category="input" type="shape_t" tensor-element-type="-" shape="-">
            <description>One shape</description>
            <levellimit value="length(input1)" limit="MAX_SHAPE_LEN"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
          </argument>
          <argument name="input2" category="input" type="shape_t" tensor-element-type="-" shape="-">
            <description>The shape that it has to match</description>
            <levellimit value="length(input2)" limit="MAX_SHAPE_LEN"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
          </argument>
          <argument name="allow_broadcast" category="attribute" type="bool_t" tensor-element-type="-" shape="-">
            <description>True lets a 1 match any size</description>
          </argument>
        </arguments>
        <types><type name="shape_t"/></types>
        <typesupport mode="sizes" version_added="1.1" shape_t="tensor_size_t">
          <op_profile name="EXT-SHAPE"/>
        </typesupport>
      </operator>
      <operator>
        <name>CONCAT_SHAPE</name>
        <arguments>
          <argument name="input" category="input" type="shape_list_t" tensor-element-type="-" shape="-">
            <description>The shapes to join</description>
            <levellimit value="length(input)" limit="MAX_TENSOR_LIST_SIZE"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
          </argument>
          <argument name="output" category="output" type="shape_t" tensor-element-type="-" shape="-">
            <description>Their values, end to end</description>
            <levellimit value="length(output)" limit="MAX_SHAPE_LEN"/>
          </argument>
        </arguments>
        <types><type name="shape_t"/></types>
        <typesupport mode="sizes" version_added="1.1" shape_t="tensor_size_t">
          <op_profile name="EXT-SHAPE"/>
        </typesupport>
      </operator>
      <operator>
        <name>CONST_SHAPE</name>
        <arguments>
          <argument name="values" category="attribute" type="shape_t" tensor-element-type="-" shape="-">
            <description>The sizes</description>
          </argument>
          <argument name="output" category="output" type="shape_t" tensor-element-type="-" shape="-">
            <description>Those sizes as a shape</description>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
          </argument>
        </arguments>
        <typesupport mode="any" version_added="1.0">
          <op_profile name="PRO-INT"/><op_profile name="PRO-FP"/>
        </typesupport>
      </operator>
      <operator>
        <name>DIM</name>
        <arguments>
          <argument name="input1" category="input" type="tensor_t" tensor-element-type="in_t" shape="shape">
            <description>The tensor to measure</description>
            <levellimit value="length(shape)" limit="MAX_RANK"/>
            <rank min="1" max="MAX_RANK"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
          </argument>
          <argument name="axis" category="attribute" type="i32_t" tensor-element-type="-" shape="-">
            <description>The dimension to measure, counted from 0</description>
          </argument>
          <argument name="output" category="output" type="shape_t" tensor-element-type="-" shape="-">
            <description>That size, as a shape with one value</description>
          </argument>
        </arguments>
        <types><type name="in_t"/></types>
        <typesupport mode="bool" version_added="1.1" in_t="bool_t">
          <op_profile name="PRO-INT" and_name="EXT-SHAPE"/><op_profile name="PRO-FP" and_name="EXT-SHAPE"/>
        </typesupport>
        <typesupport mode="i8" version_added="1.1" in_t="i8_t">
          <op_profile name="PRO-INT" and_name="EXT-SHAPE"/>
        </typesupport>
        <typesupport mode="i16" version_added="1.1" in_t="i16_t">
          <op_profile name="PRO-INT" and_name="EXT-SHAPE"/>
        </typesupport>
        <typesupport mode="i32" version_added="1.1" in_t="i32_t">
          <op_profile name="PRO-INT" and_name="EXT-SHAPE"/>
        </typesupport>
        <typesupport mode="fp8e4m3" version_added="1.1" in_t="fp8e4m3_t">
          <op_profile name="EXT-FP8E4M3" and_name="EXT-SHAPE"/>
        </typesupport>
        <typesupport mode="fp8e5m2" version_added="1.1" in_t="fp8e5m2_t">
          <op_profile name="EXT-FP8E5M2" and_name="EXT-SHAPE"/>
        </typesupport>
        <typesupport mode="fp16" version_added="1.1" in_t="fp16_t">
          <op_profile name="PRO-FP" and_name="EXT-SHAPE"/>
        </typesupport>
        <typesupport mode="bf16" version_added="1.1" in_t="bf16_t">
          <op_profile name="EXT-BF16" and_name="EXT-SHAPE"/>
        </typesupport>
        <typesupport mode="fp32" version_added="1.1" in_t="fp32_t">
          <op_profile name="PRO-FP" and_name="EXT-SHAPE"/>
        </typesupport>
        <typesupport mode="fp6e3m2" version_added="1.1" in_t="fp6e3m2_t">
          <op_profile name="EXT-MX-FP6E3M2" and_name="EXT-SHAPE"/>
        </typesupport>
        <typesupport mode="fp6e2m3" version_added="1.1" in_t="fp6e2m3_t">
          <op_profile name="EXT-MX-FP6E2M3" and_name="EXT-SHAPE"/>
        </typesupport>
        <typesupport mode="fp4e2m1" version_added="1.1" in_t="fp4e2m1_t">
          <op_profile name="EXT-MX-FP4E2M1" and_name="EXT-SHAPE"/>
        </typesupport>
        <typesupport mode="mxint8" version_added="1.1" in_t="mxint8_t">
          <op_profile name="EXT-MX-INT8" and_name="EXT-SHAPE"/>
        </typesupport>
        <typesupport mode="fp8ue8m0" version_added="1.1" in_t="fp8ue8m0_t">
          <op_profile name="EXT-MX-COMMON" and_name="EXT-SHAPE"/>
        </typesupport>
        <typesupport mode="i64" version_added="1.1" in_t="i64_t">
          <op_profile name="EXT-INT64" and_name="EXT-SHAPE"/>
        </typesupport>
        <typesupport mode="block scaled" version_added="1.1">
          <op_profile name="DEDUCE-EXT" and_name="EXT-SHAPE"/>
          <type_set name="BLOCK_SCALED" values="bs32_fp8ue8m0_set_t"/>
          <type_bind type="in_t" set="BLOCK_SCALED"/>
        </typesupport>
      </operator>
      <operator>
        <name>DIV_CEIL_SHAPE</name>
        <arguments>
          <argument name="input1" category="input" type="shape_t" tensor-element-type="-" shape="-">
            <description>The left operand</description>
            <levellimit value="length(input1)" limit="MAX_SHAPE_LEN"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
          </argument>
          <argument name="input2" category="input" type="shape_t" tensor-element-type="-" shape="-">
            <description>The right operand</description>
            <levellimit value="length(input2)" limit="MAX_SHAPE_LEN"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
          </argument>
          <argument name="output" category="output" type="shape_t" tensor-element-type="-" shape="-">
            <description>The quotients, rounded up</description>
          </argument>
        </arguments>
        <types><type name="shape_t"/></types>
        <typesupport mode="sizes" version_added="1.1" shape_t="tensor_size_t">
          <op_profile name="EXT-SHAPE"/>
        </typesupport>
      </operator>
      <operator>
        <name>DIV_FLOOR_SHAPE</name>
        <arguments>
          <argument name="input1" category="input" type="shape_t" tensor-element-type="-" shape="-">
            <description>The left operand</description>
            <levellimit value="length(input1)" limit="MAX_SHAPE_LEN"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
          </argument>
          <argument name="input2" category="input" type="shape_t" tensor-element-type="-" shape="-">
            <description>The right operand</description>
            <levellimit value="length(input2)" limit="MAX_SHAPE_LEN"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
          </argument>
          <argument name="output" category="output" type="shape_t" tensor-element-type="-" shape="-">
            <description>The quotients, rounded down</description>
          </argument>
        </arguments>
        <types><type name="shape_t"/></types>
        <typesupport mode="sizes" version_added="1.1" shape_t="tensor_size_t">
          <op_profile name="EXT-SHAPE"/>
        </typesupport>
      </operator>
      <operator>
        <name>EXP2_SHAPE</name>
        <arguments>
          <argument name="input" category="input" type="shape_t" tensor-element-type="-" shape="-">
            <description>The operand</description>
            <levellimit value="length(input)" limit="MAX_SHAPE_LEN"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
          </argument>
          <argument name="output" category="output" type="shape_t" tensor-element-type="-" shape="-">
            <description>Two to the power of each value</description>
          </argument>
        </arguments>
        <types><type name="shape_t"/></types>
        <typesupport mode="sizes" version_added="1.1" shape_t="tensor_size_t">
          <op_profile name="EXT-SHAPE"/>
        </typesupport>
      </operator>
      <operator>
        <name>LOG2_CEIL_SHAPE</name>
        <arguments>
          <argument name="input" category="input" type="shape_t" tensor-element-type="-" shape="-">
            <description>The operand</description>
            <levellimit value="length(input)" limit="MAX_SHAPE_LEN"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
          </argument>
          <argument name="output" category="output" type="shape_t" tensor-element-type="-" shape="-">
            <description>The binary logarithms, rounded up</description>
          </argument>
        </arguments>
        <types><type name="shape_t"/></types>
        <typesupport mode="sizes" version_added="1.1" shape_t="tensor_size_t">
          <op_profile name="EXT-SHAPE"/>
        </typesupport>
      </operator>
      <operator>
        <name>LOG2_FLOOR_SHAPE</name>
        <arguments>
          <argument name="input" category="input" type="shape_t" tensor-element-type="-" shape="-">
            <description>The operand</description>
            <levellimit value="length(input)" limit="MAX_SHAPE_LEN"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
          </argument>
          <argument name="output" category="output" type="shape_t" tensor-element-type="-" shape="-">
            <description>The binary logarithms, rounded down</description>
          </argument>
        </arguments>
        <types><type name="shape_t"/></types>
        <typesupport mode="sizes" version_added="1.1" shape_t="tensor_size_t">
          <op_profile name="EXT-SHAPE"/>
        </typesupport>
      </operator>
      <operator>
        <name>MAX_SHAPE</name>
        <arguments>
          <argument name="input1" category="input" type="shape_t" tensor-element-type="-" shape="-">
            <description>The left operand</description>
            <levellimit value="length(input1)" limit="MAX_SHAPE_LEN"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
          </argument>
          <argument name="input2" category="input" type="shape_t" tensor-element-type="-" shape="-">
            <description>The right operand</description>
            <levellimit value="length(input2)" limit="MAX_SHAPE_LEN"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
          </argument>
          <argument name="output" category="output" type="shape_t" tensor-element-type="-" shape="-">
            <description>The larger of each pair</description>
          </argument>
        </arguments>
        <types><type name="shape_t"/></types>
        <typesupport mode="sizes" version_added="1.1" shape_t="tensor_size_t">
          <op_profile name="EXT-SHAPE"/>
        </typesupport>
      </operator>
      <operator>
        <name>MIN_SHAPE</name>
        <arguments>
          <argument name="input1" category="input" type="shape_t" tensor-element-type="-" shape="-">
            <description>The left operand</description>
            <levellimit value="length(input1)" limit="MAX_SHAPE_LEN"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
          </argument>
          <argument name="input2" category="input" type="shape_t" tensor-element-type="-" shape="-">
            <description>The right operand</description>
            <levellimit value="length(input2)" limit="MAX_SHAPE_LEN"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
          </argument>
          <argument name="output" category="output" type="shape_t" tensor-element-type="-" shape="-">
            <description>The smaller of each pair</description>
          </argument>
        </arguments>
        <types><type name="shape_t"/></types>
        <typesupport mode="sizes" version_added="1.1" shape_t="tensor_size_t">
          <op_profile name="EXT-SHAPE"/>
        </typesupport>
      </operator>
      <operator>
        <name>MOD_SHAPE</name>
        <arguments>
          <argument name="input1" category="input" type="shape_t" tensor-element-type="-" shape="-">
            <description>The left operand</description>
            <levellimit value="length(input1)" limit="MAX_SHAPE_LEN"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
          </argument>
          <argument name="input2" category="input" type="shape_t" tensor-element-type="-" shape="-">
            <description>The right operand</description>
            <levellimit value="length(input2)" limit="MAX_SHAPE_LEN"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
          </argument>
          <argument name="output" category="output" type="shape_t" tensor-element-type="-" shape="-">
            <description>The remainders</description>
          </argument>
        </arguments>
        <types><type name="shape_t"/></types>
        <typesupport mode="sizes" version_added="1.1" shape_t="tensor_size_t">
          <op_profile name="EXT-SHAPE"/>
        </typesupport>
      </operator>
      <operator>
        <name>MUL_SHAPE</name>
        <arguments>
          <argument name="input1" category="input" type="shape_t" tensor-element-type="-" shape="-">
            <description>The left operand</description>
            <levellimit value="length(input1)" limit="MAX_SHAPE_LEN"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
          </argument>
          <argument name="input2" category="input" type="shape_t" tensor-element-type="-" shape="-">
            <description>The right operand</description>
            <levellimit value="length(input2)" limit="MAX_SHAPE_LEN"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
          </argument>
          <argument name="output" category="output" type="shape_t" tensor-element-type="-" shape="-">
            <description>The products</description>
          </argument>
        </arguments>
        <types><type name="shape_t"/></types>
        <typesupport mode="sizes" version_added="1.1" shape_t="tensor_size_t">
          <op_profile name="EXT-SHAPE"/>
        </typesupport>
      </operator>
      <operator>
        <name>SLICE_SHAPE</name>
        <arguments>
          <argument name="input" category="input" type="shape_t" tensor-element-type="-" shape="-">
            <description>The shape to cut from</description>
            <levellimit value="length(input)" limit="MAX_SHAPE_LEN"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
          </argument>
          <argument name="start" category="input" type="tensor_t" tensor-element-type="i32_t" shape="[1]">
            <description>The first position to keep</description>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
          </argument>
          <argument name="size" category="input" type="tensor_t" tensor-element-type="i32_t" shape="[1]">
            <description>How many values to keep</description>
            <rank min="1" max="1"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
          </argument>
          <argument name="output" category="output" type="shape_t" tensor-element-type="-" shape="-">
            <description>The values that were kept</description>
          </argument>
        </arguments>
        <types><type name="shape_t"/></types>
        <typesupport mode="sizes" version_added="1.1" shape_t="tensor_size_t">
          <op_profile name="EXT-SHAPE"/>
        </typesupport>
      </operator>
      <operator>
        <name>SUB_SHAPE</name>
        <arguments>
          <argument name="input1" category="input" type="shape_t" tensor-element-type="-" shape="-">
            <description>The left operand</description>
            <levellimit value="length(input1)" limit="MAX_SHAPE_LEN"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
          </argument>
          <argument name="input2" category="input" type="shape_t" tensor-element-type="-" shape="-">
            <description>The right operand</description>
            <levellimit value="length(input2)" limit="MAX_SHAPE_LEN"/>
            <ctc><op_profile name="PRO-INT"/><op_profile name="PRO-FP"/></ctc>
          </argument>
          <argument name="output" category="output" type="shape_t" tensor-element-type="-" shape="-">
            <description>The differences</description>
          </argument>
        </arguments>
        <types><type name="shape_t"/></types>
        <typesupport mode="sizes" version_added="1.1" shape_t="tensor_size_t">
          <op_profile name="EXT-SHAPE"/>
        </typesupport>
      </operator>
    </operatorgroup>
  </operators>
  <enum name="resize_mode_t" description="How RESIZE samples its input">
    <enumval name="NEAREST_NEIGHBOR" value="1" description="Take the closest pixel"/>
    <enumval name="BILINEAR" value="2" description="Blend the four pixels around the point"/>
  </enum>
  <enum name="acc_type_t" description="The type in which sums are kept">
    <enumval name="INT32" value="1" description="Sum in i32_t"/>
    <enumval name="FP16" value="2" description="Sum in fp16_t"/>
    <enumval name="FP32" value="3" description="Sum in fp32_t"/>
    <enumval name="INT48" value="4" description="Sum in i48_t"/>
    <enumval name="BF16" value="5" description="Sum in bf16_t"/>
  </enum>
  <enum name="var_t" description="What a variable holds">
    <enumval name="BOOLEAN" value="1" description="Holds bool_t"/>
    <enumval name="INT8" value="2" description="Holds i8_t"/>
    <enumval name="INT16" value="3" description="Holds i16_t"/>
    <enumval name="INT32" value="4" description="Holds i32_t"/>
    <enumval name="FP16" value="5" description="Holds fp16_t"/>
    <enumval name="BF16" value="6" description="Holds bf16_t"/>
    <enumval name="FP32" value="7" description="Holds fp32_t"/>
  </enum>
  <enum name="nan_propagation_mode_t" description="What a comparison does with NaN">
    <enumval name="PROPAGATE" value="1" description="One NaN makes the result NaN"/>
    <enumval name="IGNORE" value="2" description="Skip NaNs, unless there is nothing else"/>
  </enum>
  <enum name="rounding_mode_t" description="How RESCALE rounds">
    <enumval name="SINGLE_ROUND" value="1" description="Round once, after the shift"/>
    <enumval name="INEXACT_ROUND" value="2" description="Round within a tolerance, as floating-point hardware would" extension="EXT-INEXACTROUND"/>
    <enumval name="DOUBLE_ROUND" value="3" description="Round in two steps" extension="EXT-DOUBLEROUND"/>
  </enum>
  <enum name="block_shape_t" description="Which values share a scale in a block-scaled type">
    <enumval name="BLOCK_SHAPE_32" value="32" description="32 neighbours along the last dimension" extension="EXT-MX-COMMON"/>
  </enum>
  <enum name="block_size_t" description="How many values share a scale; deprecated">
    <enumval name="BLOCK_SIZE_32" value="32" description="One scale for 32 values" extension="EXT-MX-COMMON"/>
    <enumval name="BLOCK_SIZE_1" value="1" description="One scale for each value" extension="EXT-MX-COMMON"/>
  </enum>
</tosa>
