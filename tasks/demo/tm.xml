<?xml version="1.0" encoding="UTF-8"?>
<tm>
<entry id="1" headword="近く">
  <sense id="1-1">
    <jexpression>図書館の近くに下宿する</jexpression>
    <eexpression>to lodge near the library</eexpression>
  </sense>
  <sense id="1-2">
    <jexpression>港の近くの倉庫</jexpression>
    <eexpression>a warehouse not far from the harbor</eexpression>
  </sense>
  <sense id="1-3">
    <jexpression>火口の近くは立ち入り禁止だ</jexpression>
    <eexpression>No one is allowed in the vicinity of the crater.</eexpression>
  </sense>
  <sense id="1-4">
    <jexpression>近くの八百屋で大根を買う</jexpression>
    <eexpression>to buy a radish at a nearby greengrocer's</eexpression>
  </sense>
  <sense id="1-5">
    <jexpression>すぐ近くに温泉が湧いている</jexpression>
    <eexpression>There is a hot spring close by.</eexpression>
  </sense>
  <sense id="1-6">
    <jexpression>近く新しい支店を開く</jexpression>
    <eexpression>to open a new branch soon</eexpression>
    <jexample>当行は近く新しい支店を開く予定です</jexample>
  </sense>
  <sense id="1-7">
    <jexpression>審査の結果は近く通知される</jexpression>
    <eexpression>You will be notified of the decision shortly.</eexpression>
  </sense>
  <sense id="1-8">
    <jexpression>〜(人)と近く面会する</jexpression>
    <eexpression>to meet 〜(人) in the near future</eexpression>
  </sense>
  <sense id="1-9">
    <jexpression>バスを四十分近く待った</jexpression>
    <eexpression>I waited almost forty minutes for the bus.</eexpression>
  </sense>
  <sense id="1-10">
    <jexpression>八百人近くの観客</jexpression>
    <eexpression>an audience of nearly eight hundred</eexpression>
  </sense>
  <sense id="1-11">
    <jexpression>収入の三割近くを家賃に充てる</jexpression>
    <eexpression>to spend just under thirty percent of one's income on rent</eexpression>
  </sense>
</entry>
<entry id="2" headword="声">
  <sense id="2-1">
    <jexpression>かすれた声で答える</jexpression>
    <eexpression>to answer in a hoarse voice</eexpression>
  </sense>
  <sense id="2-2">
    <jexpression>〜(人)の声を覚えている</jexpression>
    <eexpression>to remember 〜(人)'s voice</eexpression>
  </sense>
  <sense id="2-3">
    <jexpression>ひばりの声が野に響く</jexpression>
    <eexpression>The song of a skylark rings over the fields.</eexpression>
  </sense>
  <sense id="2-4">
    <jexpression>山奥で鹿の声を聞く</jexpression>
    <eexpression>to hear the cry of a deer deep in the mountains</eexpression>
  </sense>
  <sense id="2-5">
    <jexpression>利用者の声を募る</jexpression>
    <eexpression>to ask users for their opinions</eexpression>
  </sense>
  <sense id="2-6">
    <jexpression>現場の声を計画に生かす</jexpression>
    <eexpression>to draw on the views of frontline staff in a plan</eexpression>
  </sense>
  <sense id="2-7">
    <jexpression>校則の見直しを求める声</jexpression>
    <eexpression>calls for a review of the school rules</eexpression>
    <jexample>生徒の間で校則の見直しを求める声が広がった</jexample>
  </sense>
  <sense id="2-8">
    <jexpression>運賃の値下げを望む声が強い</jexpression>
    <eexpression>There are strong demands for lower fares.</eexpression>
  </sense>
  <sense id="2-9">
    <jexpression>隣の席の〜(人)に声をかける</jexpression>
    <eexpression>to speak to 〜(人) in the next seat</eexpression>
  </sense>
  <sense id="2-10">
    <jexpression>通りの向こうから声をかけられた</jexpression>
    <eexpression>Someone called out to me from across the street.</eexpression>
  </sense>
  <sense id="2-11">
    <jexpression>仲間に声をかけて花見をする</jexpression>
    <eexpression>to invite friends to a cherry-blossom party</eexpression>
  </sense>
  <sense id="2-12">
    <jexpression>不当な扱いに声を上げる</jexpression>
    <eexpression>to speak up against unfair treatment</eexpression>
  </sense>
</entry>
<entry id="3" headword="手">
  <sense id="3-1">
    <jexpression>かじかんだ手をこする</jexpression>
    <eexpression>to rub one's numb hands</eexpression>
  </sense>
  <sense id="3-2">
    <jexpression>〜(人)の手をそっと握る</jexpression>
    <eexpression>to hold 〜(人)'s hand gently</eexpression>
  </sense>
  <sense id="3-3">
    <jexpression>荷造りに〜(人)の手を借りる</jexpression>
    <eexpression>to get 〜(人)'s help with the packing</eexpression>
  </sense>
  <sense id="3-4">
    <jexpression>厨房の手が足りない</jexpression>
    <eexpression>The kitchen is short of staff.</eexpression>
    <jexample>週末の夜は厨房の手が足りない</jexample>
  </sense>
  <sense id="3-5">
    <jexpression>ほかの手を試す</jexpression>
    <eexpression>to try another way</eexpression>
  </sense>
  <sense id="3-6">
    <jexpression>残された手は一つしかない</jexpression>
    <eexpression>Only one option is left.</eexpression>
  </sense>
  <sense id="3-7">
    <jexpression>将棋で次の手を読む</jexpression>
    <eexpression>to anticipate the next move in shogi</eexpression>
  </sense>
  <sense id="3-8">
    <jexpression>水不足に備えて手を打つ</jexpression>
    <eexpression>to take measures against a water shortage</eexpression>
  </sense>
  <sense id="3-9">
    <jexpression>古い地図を手に入れる</jexpression>
    <eexpression>to obtain an old map</eexpression>
  </sense>
  <sense id="3-10">
    <jexpression>初日の切符が手に入った</jexpression>
    <eexpression>I got a ticket for the opening day.</eexpression>
  </sense>
  <sense id="3-11">
    <jexpression>手のかかる煮込み料理</jexpression>
    <eexpression>a stew that takes a lot of work</eexpression>
  </sense>
  <sense id="3-12">
    <jexpression>共同開発から手を引く</jexpression>
    <eexpression>to withdraw from a joint development project</eexpression>
  </sense>
</entry>
</tm>
